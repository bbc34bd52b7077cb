import { stringify } from "yaml";
import { type CatalogueRule, catalogueOf } from "../../compiler/emit/catalogue.js";
import type { CheckedPolicy } from "../../compiler/lint/check.js";
import { eventOf } from "../../compiler/lint/checked-policy.js";
import { placedAt } from "../../compiler/merge/policy.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";

/** These are shown in words, so the definition leaves them out. */
const DESCRIBING = ["id", "title", "severity", "category", "action", "message", "examples"];

export interface PageRule extends CatalogueRule {
  message: string | undefined;
  /** It comes from the paths that were named, not from the default policy alone. */
  isOwn: boolean;
  /** What it matches, as YAML, with the lists that it names. */
  definition: string;
  /** As they are typed into the playground. */
  examples: { match: string[]; pass: string[] };
}

const typed = (event: PolicyEvent): string =>
  event.type === "shell" && Object.keys(event).length === 2 && event.command ? event.command : JSON.stringify(event);

/** The policy's own rules first. */
export function pageRules(checked: CheckedPolicy): PageRule[] {
  const scopes = checked.scopes.toReversed();
  const rules = catalogueOf(checked).map((rule): PageRule => {
    const scope = scopes.find(({ state }) => state.rules.has(rule.id));
    const written = scope?.state.rules.get(rule.id);
    if (scope === undefined || written === undefined) {
      return { ...rule, message: undefined, isOwn: true, definition: "", examples: { match: [], pass: [] } };
    }
    const compiled = scope.compile(written);
    const examplesOf = (kind: string): string[] =>
      (written.merged.get("examples")?.list(kind) ?? []).map((node) =>
        typed(placedAt(written.document.layer.anchor, eventOf(node, compiled))),
      );
    const keys = written.merged.entries.filter(([key]) => !DESCRIBING.includes(key));
    const matchers = Object.fromEntries(keys.map(([key, node]) => [key, node.value]));
    const named = JSON.stringify(matchers);
    const lists = [...scope.state.lists].filter(([name]) => named.includes(`$${name}"`));
    return {
      ...rule,
      message: compiled.message,
      isOwn: written.document.examined,
      definition: toYaml({
        ...matchers,
        ...Object.fromEntries(lists.map(([name, { node }]) => [`$${name}`, node.value])),
      }),
      examples: { match: examplesOf("match"), pass: examplesOf("pass") },
    };
  });
  return rules.sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
}

const inline = (value: unknown): string =>
  stringify(value, { collectionStyle: "flow", flowCollectionPadding: false, lineWidth: 0 }).trim();

/** A key a line, and a line for each entry of a long list. */
function toYaml(keys: Record<string, unknown>): string {
  const lines = Object.entries(keys).map(([key, value]) => {
    const isLong = Array.isArray(value) && inline(value).length > 60;
    return isLong ? `${key}:${value.map((item) => `\n  - ${inline(item)}`).join("")}` : `${key}: ${inline(value)}`;
  });
  return lines.join("\n");
}
