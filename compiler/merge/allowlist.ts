import type { AllowlistEntry } from "../../runtime/engine/compiled.js";
import { namesTargets } from "../../runtime/engine/keys/index.js";
import { isPositive } from "../../runtime/engine/keys/key-test.js";
import { compileMatchers, hasWrittenTarget } from "../keys/matchers.js";
import { compilePatterns, textsOf } from "../keys/patterns.js";
import { compact } from "../keys/rule-key.js";
import type { SourceNode } from "../source/node.js";
import type { Lists } from "./lists.js";

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?)?$/i;

/** The full ISO time, or undefined if it is no date. Without a zone it is UTC, on every machine. */
export function expiryOf(text: string): string | undefined {
  const [, day, time = "00:00", zone = "Z"] = ISO_TIME.exec(text) ?? [];
  const moment = Date.parse(`${day}T${time}${zone.toUpperCase()}`);
  // Date.parse turns 30 February into March.
  if (Number.isNaN(moment) || !new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`)) return undefined;
  return new Date(moment).toISOString();
}

const spanning = (pattern: string): string => pattern.replace(/^((?:\(\?[a-zA-Z]+\))*)(.*)$/s, "$1^(?:$2)$$");

function compileEntry(node: SourceNode, index: number, lists: Lists): AllowlistEntry {
  const exact = node.get("match")?.text === "exact";
  return compact<AllowlistEntry>({
    id: node.get("id")?.text ?? `entry-${index + 1}`,
    veto: node.get("type")?.text === "veto" || undefined,
    ...compileMatchers(node, lists, false),
    ...(exact && { patterns: compilePatterns(textsOf(node.list("patterns")).map(spanning), false) }),
    expires: expiryOf(node.get("expires")?.text ?? ""),
  });
}

/** Its targets or its `by` came from lists that are empty. Without them, the rest of the entry would excuse far more. */
const isEmptied = (node: SourceNode, entry: AllowlistEntry): boolean =>
  (hasWrittenTarget(node) && !namesTargets(entry)) ||
  (textsOf(node.list("by")).some(isPositive) && !entry.by?.some(isPositive));

/** Gives the entries that apply to a rule. */
export function indexAllowlists(nodes: readonly SourceNode[], lists: Lists): (id: string) => AllowlistEntry[] {
  const byRule = new Map<string, Map<string, AllowlistEntry>>();
  nodes.forEach((node, index) => {
    const entry = compileEntry(node, index, lists);
    const ids = lists.words(node.list("rule_ids"));
    if (!entry.veto && isEmptied(node, entry)) return;
    for (const id of ids.includes("*") ? ["*"] : ids) {
      byRule.set(id, (byRule.get(id) ?? new Map()).set(JSON.stringify(entry), entry));
    }
  });
  return (id) => [...(byRule.get("*")?.values() ?? []), ...(byRule.get(id)?.values() ?? [])];
}
