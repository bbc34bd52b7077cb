import { PLACEHOLDER_CWD } from "../../grammar/effects/paths.js";
import type { CompiledRule } from "../../runtime/engine/compiled.js";
import { DEFAULT_FIELD, fieldInfo } from "../../runtime/engine/fields.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";
import type { SourceNode } from "../load/source-node.js";
import type { Sources } from "../load/sources.js";
import { liesUnder } from "../merge/anchors.js";
import { assemble } from "../merge/assemble.js";
import { translated } from "../merge/patterns.js";
import { isEnabled } from "../merge/rule.js";
import { Scope } from "../merge/scope.js";
import { mergeLayers, type RuleDefinition } from "../merge/stages.js";
import type { CheckedRule, Example, MatcherBlock, Subject, WrittenPattern, WrittenSetting } from "./check.js";
import { egressHosts, entriesOf } from "./entries.js";

export function subjectOf(sources: Sources): Subject {
  const scopes = mergeLayers(sources.layers).map((stage) => new Scope(stage));
  const examined = scopes.flatMap((scope) =>
    scope.stage.layer.documents.filter(({ examined }) => examined).map((document) => ({ document, scope })),
  );
  const written = scopes.flatMap((scope) =>
    scope.stage.definitions.filter(({ document }) => document.examined).map((definition) => ({ definition, scope })),
  );
  const allowlists = examined.flatMap(({ document, scope }) =>
    document.root.list("allowlists").map((node): MatcherBlock => ({ kind: "allowlist", node, scope, rule: undefined })),
  );
  const blocks = [...written.flatMap(({ definition, scope }) => blocksOf(definition.node, scope)), ...allowlists];
  const settings = examined.flatMap(({ document }) =>
    (document.root.get("settings")?.entries ?? []).map(([key, node]) => ({ key, node, document })),
  );
  const lists = examined.flatMap(({ document, scope }) =>
    (document.root.get("lists")?.entries ?? []).map(([name, node]) => {
      let definition = scope.stage.lists.get(name);
      while (definition?.previous && definition.node !== node) definition = definition.previous;
      return definition ?? { name, node, document, previous: undefined };
    }),
  );
  // A list that a layer redefines reaches the rules of earlier layers too.
  const inherited = scopes.filter(({ stage }) =>
    lists.some(({ document }) => document.layer.path === stage.layer.path),
  );
  const damaged = damagedIn(scopes);
  return {
    sources,
    documents: examined.map(({ document }) => document),
    rules: written
      .filter(({ definition }) => !damaged.has(definition))
      .map(({ definition, scope }) => checkedRule(definition, scope)),
    blocks,
    patterns: [...blocks.flatMap(patternsOf), ...settings.flatMap(manifestPatterns)],
    entries: [...entriesOf([...blocks, ...inherited.flatMap(blocksInForce)]), ...settings.flatMap(egressHosts)],
    lists,
    allowlists,
    settings,
    scopes,
    policy: assemble(scopes),
  };
}

/** The workspace's root, as undefined, and the folder of each nested layer. */
export const anchorsIn = (subjects: readonly Subject[]): (string | undefined)[] => [
  ...new Set([undefined, ...subjects.flatMap(({ scopes }) => scopes.map(({ stage }) => stage.layer.anchor))]),
];

/** The layers that hold in one of those folders. */
export const scopesAt = ({ scopes }: Subject, anchor: string | undefined): Scope[] =>
  scopes.filter(({ stage }) => liesUnder(anchor, stage.layer.anchor));

/** An event of a nested layer's folder, such as its example, as the whole policy must be given it. */
export const placedAt = (anchor: string | undefined, event: PolicyEvent): PolicyEvent =>
  anchor === undefined || event.cwd || event.workspace ? event : { ...event, cwd: anchor, workspace: PLACEHOLDER_CWD };

/** The definitions from which the schema took something, and those that merge into one. */
function damagedIn(scopes: readonly Scope[]): Set<RuleDefinition | undefined> {
  const damaged = new Set<RuleDefinition | undefined>();
  for (const definition of scopes.flatMap(({ stage }) => stage.definitions)) {
    if (definition.document.damaged.has(definition.id) || damaged.has(definition.previous)) damaged.add(definition);
  }
  return damaged;
}

function blocksOf(node: SourceNode, scope: Scope): MatcherBlock[] {
  const rule = node.get("id")?.text;
  const from = node.get("from");
  return [{ kind: "rule", node, scope, rule }, ...(from ? [{ kind: "from" as const, node: from, scope, rule }] : [])];
}

const blocksInForce = (scope: Scope): MatcherBlock[] => [
  ...[...scope.stage.rules.values()].flatMap(({ merged }) => blocksOf(merged, scope)),
  ...scope.stage.allowlists.map((node) => ({ kind: "allowlist" as const, node, scope, rule: undefined })),
];

function checkedRule(definition: RuleDefinition, scope: Scope): CheckedRule {
  const compiled = scope.compile(definition);
  const examplesOf = (kind: Example["kind"]): Example[] =>
    (definition.node.get("examples")?.list(kind) ?? []).map((node) => ({ kind, node, event: eventOf(node, compiled) }));
  const examples = [...examplesOf("match"), ...examplesOf("pass")];
  return { ...definition, scope, enabled: isEnabled(definition.merged), compiled, models: [scope.models], examples };
}

/** Plain text is a command; for a rule that sees no commands, it is the path, URL or text that the rule looks at. */
export function eventOf(example: SourceNode, { eventTypes, fields }: CompiledRule): PolicyEvent {
  if (example.isMap) return { type: "shell", ...(example.value as object) };
  const [type = "shell"] = eventTypes.includes("shell") ? [] : eventTypes;
  const isText = (field: string): boolean => fieldInfo(field)?.feeds.length === 1;
  const own =
    type === "shell" ? undefined : fields.find((field) => isText(field) && fieldInfo(field)?.eventTypes.includes(type));
  const field = own ?? DEFAULT_FIELD[type];
  if (field !== "combined_text") return { type, [field]: example.text };
  return { type, [type === "prompt" ? "prompt" : "content"]: example.text };
}

function writtenPattern(node: SourceNode, key: string, block: MatcherBlock | undefined): WrittenPattern {
  const translation = translated(node.text, block !== undefined && block.kind !== "allowlist");
  return { value: node.text, span: node.span, node, key, block, rule: block?.rule, translation };
}

function patternsOf(block: MatcherBlock): WrittenPattern[] {
  const grouped = block.node.get("pattern_groups")?.entries.flatMap(([, group]) => group.items) ?? [];
  return [
    ...["patterns", "add_patterns", "fallback"].flatMap((key) =>
      block.node.list(key).map((node) => writtenPattern(node, key, block)),
    ),
    ...grouped.map((node) => writtenPattern(node, "pattern_groups", block)),
  ];
}

const manifestPatterns = ({ key, node }: WrittenSetting): WrittenPattern[] =>
  key === "manifest_patterns" ? node.items.map((item) => writtenPattern(item, key, undefined)) : [];
