import type { CompiledRule } from "../../runtime/engine/compiled.js";
import { withType } from "../../runtime/engine/events/read.js";
import { DEFAULT_FIELD, eventTypesOf, isEffectField } from "../../runtime/engine/fields.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";
import { translated } from "../keys/patterns.js";
import type { RuleDefinition } from "../merge/layers.js";
import type { MergedPolicy } from "../merge/policy.js";
import { isEnabled } from "../merge/rule.js";
import type { Scope } from "../merge/scope.js";
import type { SourceNode } from "../source/node.js";
import type { CheckedPolicy, CheckedRule, Example, MatcherBlock, WrittenPattern, WrittenSetting } from "./check.js";
import { egressHosts, entriesOf } from "./entries.js";

export function checkedPolicyOf(merged: MergedPolicy): CheckedPolicy {
  const { scopes } = merged;
  const examined = scopes.flatMap((scope) =>
    scope.state.layer.documents.filter(({ examined }) => examined).map((document) => ({ document, scope })),
  );
  const written = scopes.flatMap((scope) =>
    scope.state.definitions.filter(({ document }) => document.examined).map((definition) => ({ definition, scope })),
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
      let definition = scope.state.lists.get(name);
      while (definition?.previous && definition.node !== node) definition = definition.previous;
      return definition ?? { name, node, document, previous: undefined };
    }),
  );
  // A list that a layer redefines reaches the rules of earlier layers too.
  const inherited = scopes.filter(({ state }) =>
    lists.some(({ document }) => document.layer.path === state.layer.path),
  );
  const damaged = damagedIn(scopes);
  return {
    ...merged,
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
  };
}

/** The definitions from which the schema took something, and those that merge into one. */
function damagedIn(scopes: readonly Scope[]): Set<RuleDefinition | undefined> {
  const damaged = new Set<RuleDefinition | undefined>();
  for (const definition of scopes.flatMap(({ state }) => state.definitions)) {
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
  ...[...scope.state.rules.values()].flatMap(({ merged }) => blocksOf(merged, scope)),
  ...scope.state.allowlists.map((node) => ({ kind: "allowlist" as const, node, scope, rule: undefined })),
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
  if (example.isMap) return withType(example.value as Partial<PolicyEvent>);
  const [type = "shell"] = eventTypes.includes("shell") ? [] : eventTypes;
  const own =
    type === "shell" ? undefined : fields.find((field) => !isEffectField(field) && eventTypesOf(field).includes(type));
  const field = own ?? DEFAULT_FIELD[type];
  if (/^mcp_(?:server|tool)$/.test(field) && example.text.startsWith("mcp__")) return { type, tool_name: example.text };
  if (field === "content" && type.startsWith("file_")) return { type, path: "example", content: example.text };
  if (field !== "combined_text") return { type, [field]: example.text };
  return { type, [type === "prompt" ? "prompt" : "content"]: example.text };
}

function writtenPattern(node: SourceNode, key: string, block: MatcherBlock | undefined): WrittenPattern {
  const translation = translated(node.text, block !== undefined && block.kind !== "allowlist" && key !== "adds");
  return { value: node.text, span: node.span, node, key, block, rule: block?.rule, translation };
}

function patternsOf(block: MatcherBlock): WrittenPattern[] {
  const grouped = block.node.get("pattern_groups")?.entries.flatMap(([, group]) => group.items) ?? [];
  return [
    ...["patterns", "add_patterns", "fallback", "adds"].flatMap((key) =>
      block.node.list(key).map((node) => writtenPattern(node, key, block)),
    ),
    ...grouped.map((node) => writtenPattern(node, "pattern_groups", block)),
  ];
}

const manifestPatterns = ({ key, node }: WrittenSetting): WrittenPattern[] =>
  key === "manifest_patterns" ? node.items.map((item) => writtenPattern(item, key, undefined)) : [];
