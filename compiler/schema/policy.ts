import { EFFECT_FIELDS, SHELLS } from "../../grammar/effects/types.js";
import { FIELD_NAMES } from "../../runtime/engine/fields.js";
import { ACTIONS, EVENT_TYPES, SEVERITIES } from "../../runtime/engine/types.js";
import {
  ANY_TEXT,
  about,
  either,
  flag,
  listOf,
  mapOf,
  nonEmpty,
  note,
  oneOf,
  record,
  ref,
  type Schema,
  text,
  texts,
  WORD,
} from "../json-schema.js";
import { commandSchema } from "../keys/commands.js";
import { RULE_KEYS } from "../keys/index.js";
import { FACTS_SCHEMA } from "../keys/where.js";
import { PROGRAM_DEFINITIONS, programList, toolModel } from "./programs.js";
import { mode, onDoubt, SETTINGS_DEFINITIONS, settings } from "./settings.js";

export const PRISMOR_ASKS = ["step_up", "defer", "modify"];

const regexes = (description: string): Schema => about(description, listOf(ANY_TEXT));
const severity = (description: string): Schema => about(description, oneOf(SEVERITIES));

const MATCHERS = Object.fromEntries(RULE_KEYS.map(({ name, schema }) => [name, schema]));

const from = record({
  fields: about("The kinds of effect that the data comes from.", listOf(oneOf(EFFECT_FIELDS))),
  ...MATCHERS,
  as: about("`code`: only data that is run as code counts.", oneOf(["code"])),
});

const event: Schema = {
  type: "object",
  properties: {
    type: about("`shell` if left out.", oneOf(EVENT_TYPES)),
    command: note("For `shell`."),
    shell: about("What runs `command`. Left out, both bash's and zsh's readings count.", oneOf(SHELLS)),
    files: about("The text of each script that `command` may run, by its path.", {
      type: "object",
      additionalProperties: ANY_TEXT,
    }),
    path: note("For `file_read` and `file_write`."),
    url: note("For `network`."),
    tool_name: note("For `tool` and `mcp`."),
    tool_input: { description: "For `tool` and `mcp`." },
    env: about("The variables that `command` inherits. Any other is then not set.", mapOf(ANY_TEXT)),
    facts: about("What `where` asks about. They stand in for the machine.", FACTS_SCHEMA),
    cwd: note("The working directory."),
    home: note("The home folder."),
    workspace: note("What ./ stands for; `cwd` if left out."),
  },
};

const examples = record({
  match: about("Commands or whole events on which the rule must fire.", ref("examples")),
  pass: about("Commands or whole events on which it must not.", ref("examples")),
});

const rule = record(
  {
    id: about("The rule's name, and its matcher's file name. A later layer's rule of this id merges into it.", {
      type: "string",
      pattern: "^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$",
      hint: "use up to 100 letters, digits, `-`, `_` and `.`, starting with a letter or digit",
    }),
    title: text("What the call does, in one line. The id if left out."),
    description: note("A longer account, for people."),
    severity: severity("MEDIUM if left out."),
    category: text("A topic to group rules by. `general` if left out."),
    action: about(
      "`warn` if left out. Prismor's step_up, defer and modify mean `ask`.",
      oneOf([...ACTIONS, ...PRISMOR_ASKS]),
    ),
    message: note("What the agent is told: name a safer way."),
    fields: about("What the rule looks at. Follows from its matchers if left out.", listOf(oneOf(FIELD_NAMES))),
    event_types: about("All that have the fields, if left out.", listOf(oneOf(EVENT_TYPES))),
    ...MATCHERS,
    from: about("Only effects that data reaches from such an effect.", from),
    fallback: regexes("Further regexes, run on the whole command when a field is in doubt."),
    on_doubt: onDoubt("Stops a call as soon as one of the rule's fields is in doubt."),
    examples: about("Checked at every build.", examples),
    enabled: flag("False switches the rule off."),
    mode: mode("`observe` reports the finding and lets the call pass."),
    floor: flag("No later layer can weaken the rule."),
    sensitive: flag("A sub-agent's call that matches goes to the judge."),
    tags: texts("Free labels."),
    add_patterns: regexes("Added to the patterns of earlier layers."),
    disable_patterns: regexes("Patterns of earlier layers to drop, by their exact text."),
    pattern_groups: about("Named lists of regexes, for `condition`.", mapOf(listOf(ANY_TEXT))),
    condition: text("Replaces the plain match: group names with and, or, not, and `any|all|N of (…)`."),
    when: { description: "Prismor's test of who calls. policyc counts it as true." },
    severity_on_write: severity("The severity for a `file_write` event."),
    severity_on_manifest: severity("The severity where the path fits `settings.manifest_patterns`."),
    transform: { description: "Not acted on: policyc asks instead of rewriting a call." },
  },
  "id",
);

const allowlistEntry = record(
  {
    id: text("The entry's name."),
    rule_ids: nonEmpty(texts('The rules that it excuses; "*" is all.')),
    ...MATCHERS,
    reason: note("Why this is safe."),
    description: note("A longer account, for people."),
    expires: note("The date or time, in UTC, from which it no longer holds: 2030-01-31."),
    type: about("A matching `veto` cancels every other entry.", oneOf(["allow", "veto"])),
    match: about("`exact`: a pattern must span all the text.", oneOf(["exact", "search", "substring"])),
  },
  "rule_ids",
);

const lists: Schema = {
  ...mapOf(listOf(either({ string: WORD, object: ref("command") }))),
  propertyNames: { pattern: "^[A-Za-z_][A-Za-z0-9_-]*$", hint: "use letters, digits, `-` and `_`, without the `$`" },
};

export const POLICY_SCHEMA: Schema = {
  description: "A policyc policy: rules on what an AI coding agent's tool calls do.",
  ...record({
    $schema: note("For editors."),
    version: about("The version of the policy format.", {
      type: "string",
      pattern: String.raw`^1(\.0){0,2}$`,
      hint: 'this release reads version "1.0"; a later one needs a newer policyc',
    }),
    name: note("For people."),
    description: note("For people."),
    defaults: flag("False drops the default policy."),
    include: texts("Local rule packs: files, folders or globs, relative to this file."),
    lists: about("Named lists, which `$name` splices.", lists),
    rules: about("The rules.", listOf(rule)),
    allowlists: about("What is excused from rules.", listOf(allowlistEntry)),
    programs: programList("What your own programs do with their arguments."),
    tools: about("What your own tools do, by name or glob.", mapOf(toolModel)),
    settings: about("Settings for the whole policy.", settings),
  }),
  patternProperties: { "^x-": { description: "Ignored: a place for YAML anchors." } },
  definitions: {
    command: commandSchema,
    examples: listOf(either({ string: ANY_TEXT, object: event })),
    ...PROGRAM_DEFINITIONS,
    ...SETTINGS_DEFINITIONS,
  },
};

export const dereference = (schema: Schema): Schema =>
  schema.$ref === undefined ? schema : (POLICY_SCHEMA.definitions?.[schema.$ref.split("/").pop() ?? ""] ?? {});
