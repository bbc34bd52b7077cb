import { EFFECT_FIELDS } from "../../../grammar/effects/types.js";
import { ALSO_RUNS, eventTypesOf, FIELD_NAMES } from "../../../runtime/engine/fields.js";
import { EVENT_TYPES, type EventType } from "../../../runtime/engine/types.js";
import { RULE_KEYS } from "../../keys/index.js";
import { hasWrittenTarget } from "../../keys/matchers.js";
import { sourceFieldsOf } from "../../merge/rule.js";
import type { SourceNode } from "../../source/node.js";
import { quoted } from "../../suggest.js";
import type { Check, Problem } from "../check.js";

type Key = { name: string; fields: readonly string[] };

const KEYS: Key[] = [...RULE_KEYS, { name: "from", fields: EFFECT_FIELDS }];

const withCovered = (types: readonly EventType[]): EventType[] =>
  EVENT_TYPES.filter((type) => [type, ...(ALSO_RUNS[type] ?? [])].some((run) => types.includes(run)));

/** Without fields, a rule sees each event's text, which feeds patterns alone. */
function whyUnfed(fed: Key, fields: string[], types: readonly EventType[]): Omit<Problem, "span"> | undefined {
  const key = fed.name;
  if (fields.length === 0 && (key === "patterns" || key === "where")) return undefined;
  const feeding = fields.filter((field) => fed.fields.includes(field));
  if (feeding.length === 0) {
    const right = FIELD_NAMES.filter((field) => fed.fields.includes(field));
    const message = `\`${key}\` can never apply to ${fields.length > 0 ? quoted(fields) : "an event's text"}`;
    return {
      message,
      help: `give \`fields\` ${right.length > 1 ? "one of " : ""}${quoted(right)}, or remove \`${key}\``,
    };
  }
  const having = new Set(feeding.flatMap(eventTypesOf));
  if (withCovered(types).some((type) => having.has(type))) return undefined;
  const message = `\`${key}\` can never apply: no ${quoted(types)} event has ${quoted(feeding)}`;
  return { message, help: `remove \`event_types\`, or add one of ${quoted(having)}` };
}

const isUsed = (node: SourceNode | undefined): node is SourceNode =>
  node !== undefined && (!Array.isArray(node.content) || node.items.length > 0);

export const unfedMatcher: Check = {
  code: "unfed-matcher",
  severity: "error",
  why: "The rule's fields or event types never give this matcher anything to look at.",
  bad: 'fields: [net_dst]\npaths: ["~/.ssh/**"]',
  good: 'fields: [reads]\npaths: ["~/.ssh/**"]',

  *run({ rules }): Iterable<Problem> {
    for (const { id, node, merged, compiled, enabled } of rules) {
      const moved = node.get("fields") ?? node.get("event_types");
      for (const key of enabled ? KEYS : []) {
        // An override that brings its own targets has left the inherited ones behind on purpose.
        const blamed = node.get(key.name) ?? (hasWrittenTarget(node) ? undefined : moved);
        const fault = blamed && isUsed(merged.get(key.name)) && whyUnfed(key, compiled.fields, compiled.eventTypes);
        if (fault) yield { span: blamed.headSpan, rule: id, ...fault };
      }
      if (enabled && node.get("paths") && !compiled.patterns && compiled.fields.join() === "content") {
        const message = "`paths` can apply to `content` only beside `patterns`";
        yield {
          span: (moved ?? node).headSpan,
          rule: id,
          message,
          help: "add `patterns`, or write `fields: [writes]`",
        };
      }
      const from = enabled ? node.get("from") : undefined;
      for (const key of KEYS) {
        const used = from?.get(key.name);
        const fault = from && isUsed(used) && whyUnfed(key, sourceFieldsOf(from), EVENT_TYPES);
        if (fault) yield { span: used.headSpan, rule: id, ...fault };
      }
    }
  },
};
