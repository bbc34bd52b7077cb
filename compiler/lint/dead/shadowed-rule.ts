import type { CompiledRule } from "../../../runtime/engine/compiled.js";
import { SEVERITIES } from "../../../runtime/engine/types.js";
import { anchorsIn, scopesAt } from "../../merge/policy.js";
import { placeOf } from "../../source/file.js";
import type { CheckedRule } from "../check.js";
import { allowlistGaps, ruleGaps } from "../compare/rule-gaps.js";
import { RuleIndex } from "../compare/rule-index.js";
import type { LintCheck, Problem } from "../context.js";
import { nameSpan } from "../places.js";

const shadows = (wide: CompiledRule, narrow: CompiledRule): boolean =>
  (wide.floor || !narrow.floor) &&
  // A rule that picks out the graver cases of another does add something.
  (wide.action !== narrow.action || SEVERITIES.indexOf(wide.severity) >= SEVERITIES.indexOf(narrow.severity)) &&
  ruleGaps(wide, narrow).length === 0 &&
  allowlistGaps(wide.allowlist, narrow.allowlist).length === 0;

export const shadowedRule: LintCheck = {
  code: "shadowed-rule",
  severity: "warning",
  why: "Another of your rules matches all that this one does, at least as strictly, so this one never changes a decision.",
  bad: 'rules:\n  - { id: etc, action: block, paths: ["/etc/**"] }\n  - { id: hosts, action: ask, paths: [/etc/hosts] }',
  good: 'rules:\n  - { id: etc, action: ask, paths: ["/etc/**"] }\n  - { id: hosts, action: block, paths: [/etc/hosts] }',

  *run(context): Iterable<Problem> {
    // Each nested layer has a `./` of its own, so rules are compared only within one folder.
    for (const anchor of anchorsIn([context])) {
      const rules = scopesAt(context, anchor).at(-1)?.state.rules;
      const own = context.runnable.filter(({ document }) => document.layer.anchor === anchor);
      yield* shadowedAmong(own.filter(({ id, node }) => rules?.get(id)?.node === node));
    }
  },
};

function* shadowedAmong(final: CheckedRule[]): Iterable<Problem> {
  const index = new RuleIndex<CheckedRule>();
  for (const rule of final) index.add(rule.compiled, rule);
  // Of two equal rules the first stays, so the later one is looked at first.
  const shadowed = new Set<CheckedRule>();
  for (const rule of final.toReversed()) {
    const wide = index
      .candidates(rule.compiled)
      .find((other) => other !== rule && !shadowed.has(other) && shadows(other.compiled, rule.compiled));
    if (wide === undefined) continue;
    shadowed.add(rule);
    yield {
      span: nameSpan(rule.node),
      rule: rule.id,
      message: `\`${wide.id}\` (${placeOf(nameSpan(wide.node))}) matches all that this rule does, with \`${wide.compiled.action}\``,
      help: "remove this rule, or except its targets from the other one: the strictest finding always wins",
    };
  }
}
