import { isSame } from "../../keys/gaps.js";
import { quoted } from "../../suggest.js";
import type { LintCheck, Problem } from "../context.js";
import { isHeldByFloor, type RuleState, ruleChanges, survivingSpan } from "./changes.js";
import { spanOfGap } from "./softening.js";

const PROSE = ["examples", "description"];

/** The keys that are written otherwise, or that splice a list which changed. */
function changedKeys(before: RuleState, after: RuleState): string[] {
  const keys = new Set([...after.merged.entries, ...before.merged.entries].map(([key]) => key));
  const meaningOf = ({ merged, compiled }: RuleState, key: string): unknown[] => [
    merged.get(key)?.value,
    // A floor rule keeps the lists of its own layer.
    after.document.examined && Reflect.get(compiled, key),
  ];
  return [...keys].filter((key) => !PROSE.includes(key) && !isSame(meaningOf(before, key), meaningOf(after, key)));
}

export const floorTouched: LintCheck = {
  code: "floor-touched",
  severity: "warning",
  why: "Every later layer relies on a floor rule, so any change to one, but for its examples and description, needs a reviewer's eye.",
  before: 'floor: true\npaths: ["/etc/**"]',
  bad: 'paths: ["/etc/**"]',
  good: 'floor: true\npaths: ["/etc/**"]\nexamples: { match: [tee /etc/hosts] }',

  *run(context): Iterable<Problem> {
    for (const { before, after } of ruleChanges(context)) {
      if (!before.compiled.floor) continue;
      const rule = before.id;
      if (after === undefined) {
        yield {
          span: survivingSpan(context, before.node.span),
          rule,
          message: `the floor rule \`${rule}\` was removed`,
        };
        continue;
      }
      const keys = changedKeys(before, after);
      if (keys[0] === undefined) continue;
      const gap = { key: keys[0], text: `the floor rule \`${rule}\` was changed: ${quoted(keys)}` };
      const help = isHeldByFloor(after)
        ? "the rule still holds as its own layer defines it; this entry can only add to it"
        : "have it reviewed by whoever owns the floor";
      yield { span: spanOfGap(context, gap, before, after), rule, message: gap.text, help };
    }
  },
};
