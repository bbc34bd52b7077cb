import { addTo } from "../../../runtime/engine/glob-map.js";
import type { Gap } from "../../keys/gaps.js";
import type { LintCheck, Problem } from "../context.js";
import { describeEvent } from "../run-rule.js";
import { isHeldByFloor, type RuleState, ruleChanges } from "./changes.js";
import { lostMatchOf, softeningOf, spanOfGap } from "./softening.js";

/** These change how a rule answers, not what it matches. */
const ANSWERING = ["action", "severity", "mode", "sensitive"];

/** The rule's mode changed only because a setting did, which `setting-softened` reports once. */
const followsSettings = ({ key }: Gap, before: RuleState, after: RuleState): boolean =>
  key === "mode" &&
  before.merged.get("mode")?.text === after.merged.get("mode")?.text &&
  before.compiled.floor === after.compiled.floor;

export const ruleSoftened: LintCheck = {
  code: "rule-softened",
  severity: "warning",
  why: "A rule does less than in the base: a lower action or severity, observing only, a target less or an exception more, fewer fields or event types, or a softer `on_doubt`. A changed regex is only a notice if no text is found that it stopped matching.",
  before: 'action: ask\npaths: ["/etc/hosts"]',
  bad: 'action: warn\npaths: ["/etc/hosts"]',
  good: 'action: block\npaths: ["/etc/**"]',

  *run(context): Iterable<Problem> {
    for (const { before, after } of ruleChanges(context)) {
      if (!after?.enabled || isHeldByFloor(after)) continue;
      const byKey = new Map<string, Gap[]>();
      for (const gap of softeningOf(before, after))
        if (!followsSettings(gap, before, after)) addTo(byKey, gap.key, gap);
      const lostMatch = [...byKey.keys()].some((key) => !ANSWERING.includes(key))
        ? lostMatchOf(before, after)
        : undefined;
      for (const [key, [gap, ...others]] of byKey) {
        if (gap === undefined) continue;
        const place = { span: spanOfGap(context, gap, before, after), rule: after.id };
        const shown = lostMatch && !ANSWERING.includes(key) ? [`no longer matched  ${describeEvent(lostMatch)}`] : [];
        if (key === "patterns" && gap.pattern && shown.length === 0) {
          const message = `the regex \`${gap.pattern.text}\` was changed; no text was found that the rule stopped matching`;
          yield { ...place, severity: "notice", message };
          continue;
        }
        const lines = [`the rule was softened: ${gap.text}`, ...others.map(({ text }) => text), ...shown];
        yield { ...place, message: lines.join("\n  "), help: "`policyc diff` lists the decisions that change" };
      }
    }
  },
};
