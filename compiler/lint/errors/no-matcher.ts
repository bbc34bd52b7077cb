import { hasWrittenTarget, TARGET_KEYS } from "../../keys/matchers.js";
import { patternsInForce } from "../../keys/patterns.js";
import { namesTool } from "../../keys/where.js";
import type { Lists } from "../../merge/lists.js";
import { isBareOverride } from "../../merge/overrides.js";
import type { SourceNode } from "../../source/node.js";
import { quoted } from "../../suggest.js";
import type { Check, Problem } from "../check.js";
import { nameSpan } from "../places.js";

const LISTED = TARGET_KEYS.filter((key) => key !== "patterns");
export const ADD_ONE = `add ${quoted(LISTED)} or \`patterns\``;

function canMatch(node: SourceNode, lists: Lists): boolean {
  if (node.get("condition") || node.get("when") || patternsInForce(node).length > 0) return true;
  if ((node.get("adds") || namesTool(node)) && !hasWrittenTarget(node)) return true;
  const items = LISTED.flatMap((key) => node.list(key));
  return lists.splice(items).some(({ value }) => !value.startsWith("!")) || items.some((item) => lists.bad.has(item));
}

export const noMatcher: Check = {
  code: "no-matcher",
  severity: "error",
  why: "Nothing can match a rule or allowlist entry that names no target. `!` entries only excuse.",
  bad: 'fields: [writes]\npaths: ["!./**"]',
  good: 'fields: [writes]\npaths: ["/**", "!./**"]',

  *run({ rules, allowlists, sources }): Iterable<Problem> {
    for (const { id, node, merged, scope, enabled } of sources.complete ? rules : []) {
      if (!enabled || isBareOverride(merged) || canMatch(merged, scope.lists)) continue;
      if (!hasWrittenTarget(merged) && (merged.get("on_doubt") || merged.list("fallback").length > 0)) continue;
      const help = hasWrittenTarget(merged) ? 'add what it covers: "/**" is every path, and "*" every host' : ADD_ONE;
      yield { span: nameSpan(node), rule: id, message: "the rule has nothing to match", help };
    }
    for (const { node } of sources.diagnostics.length === 0 ? allowlists : []) {
      if (hasWrittenTarget(node) || node.list("by").length > 0 || node.get("where") || node.get("adds")) continue;
      yield {
        span: node.get("id")?.span ?? node.span,
        message: "the allowlist entry has nothing to match",
        help: ADD_ONE,
      };
    }
  },
};
