import { EFFECT_FIELDS } from "../../../grammar/effects/types.js";
import type { CompiledRule } from "../../../runtime/engine/compiled.js";
import { DEFAULT_FIELD } from "../../../runtime/engine/fields.js";
import { Haystack, search } from "../../../runtime/engine/text/search.js";
import type { PolicyEvent } from "../../../runtime/engine/types.js";
import type { Edit } from "../../diagnostic.js";
import { quote } from "../../respell/token.js";
import type { CheckedRule } from "../check.js";
import type { LintCheck, Problem } from "../context.js";
import { isInside, matcherSpan } from "../places.js";
import { describeEvent, eventsOf, isCommand, patternsOf, type RuleTest, ruleTest, shell } from "../run-rule.js";
import { sampleCommandsFor } from "../sample-commands.js";
import { inline, insertKey } from "../yaml-text.js";

const fieldsOf = ({ fields, eventTypes }: CompiledRule): string[] =>
  fields.length > 0 ? fields : [...new Set(eventTypes.map((type) => DEFAULT_FIELD[type]))];

const movedTo = (field: string, rule: CompiledRule): string[] => [
  ...new Set(fieldsOf(rule).map((each) => (each === "command" ? field : each))),
];

const mentionsOf = (command: string): string[] => [
  `git commit -m ${quote(`Explain ${command} here`)}`,
  `echo ${quote(`${command} `)}`,
  `git commit -m ${quote(`${command} `)}`,
  `echo ${quote(command)}`,
];

/** What the rule is there to catch: its `match` examples, and sample commands for each pattern that has none. */
function targetsOf(rule: CheckedRule, fires: RuleTest): { events: PolicyEvent[]; isComplete: boolean } {
  const written = eventsOf(rule, "match");
  const texts = written.filter(isCommand).map(({ command }) => new Haystack(command));
  const bare = patternsOf(rule.compiled).filter((pattern) => !texts.some((text) => search(pattern, text)));
  const samples = bare.map(sampleCommandsFor);
  return {
    events: [...written, ...samples.flat().map(shell)].filter(fires),
    isComplete: samples.every((commands) => commands.length > 0),
  };
}

function editFor(field: string, { node, compiled }: CheckedRule): Edit | undefined {
  const written = node.list("fields").find(({ text }) => text === "command");
  if (written) {
    const { start, end } = written.spanOf(0, written.text.length);
    return isInside(written.span, node.span) ? { start, end, text: field } : undefined;
  }
  const next = node.get("patterns") ?? node.get("pattern_groups");
  if (node.get("fields") || !next || !isInside(next.headSpan, node.span)) return undefined;
  return insertKey(node, next, "fields", movedTo(field, compiled));
}

function problemOf(rule: CheckedRule, isAnchored: boolean): Problem | undefined {
  const { id, node, compiled, models } = rule;
  const fires = ruleTest(compiled, models);
  const { events, isComplete } = targetsOf(rule, fires);
  const mentions = events.filter(isCommand).flatMap(({ command }) => mentionsOf(command).map(shell));
  const mention = mentions.find(fires);
  if (mention === undefined) return undefined;

  const span = node.list("fields").find(({ text }) => text === "command")?.span ?? matcherSpan(node);
  const problem = { span, rule: id, message: `the rule fires on text that is never run\n  ${describeEvent(mention)}` };
  const passing = [mention, ...eventsOf(rule, "pass")];
  const testOn = (field: string): RuleTest => ruleTest({ ...compiled, fields: movedTo(field, compiled) }, models);
  // The other fields see less than `exec` does, so only the author's own examples can vouch for them.
  const candidates = eventsOf(rule, "match").length > 0 ? EFFECT_FIELDS : EFFECT_FIELDS.slice(0, 1);
  const field = candidates.find((each) => {
    const moved = testOn(each);
    return events.every(moved) && !passing.some(moved);
  });
  if (field !== undefined) {
    const edit = isComplete && !isAnchored ? editFor(field, rule) : undefined;
    const help = `write \`fields: ${inline(movedTo(field, compiled))}\`, which leaves out comments and inert data`;
    return { ...problem, help, ...(edit && { fix: [edit] }) };
  }
  const onExec = testOn("exec");
  const lost = events.find((event) => !onExec(event));
  const obstacle = lost ? `but would miss \`${describeEvent(lost)}\`` : "but is not enough here";
  return {
    ...problem,
    help: `\`fields: [exec]\` leaves out inert data, ${obstacle}; try \`commands\`, \`paths\` or \`hosts\``,
  };
}

export const matchesInertText: LintCheck = {
  code: "matches-inert-text",
  severity: "warning",
  why: "`command` is raw text, so the rule also fires on a commit message or an `echo` that only mentions its target. The fix moves it to an effect field, if its examples still hold there. A pattern without an example is tried on commands made from the regex.",
  bad: "fields: [command]\npatterns: ['terraform destroy']",
  good: "fields: [exec]\npatterns: ['terraform destroy']",

  *run({ runnable, rules }): Iterable<Problem> {
    // Where an alias repeats a rule's `fields`, an edit there would move the other rule too.
    const aliased = rules.flatMap(({ node }) => node.list("fields").filter(({ span }) => !isInside(span, node.span)));
    for (const rule of runnable) {
      const seesText = fieldsOf(rule.compiled).includes("command") && rule.compiled.eventTypes.includes("shell");
      if (!seesText) continue;
      const problem = problemOf(
        rule,
        aliased.some(({ span }) => isInside(span, rule.node.span)),
      );
      if (problem) yield problem;
    }
  },
};
