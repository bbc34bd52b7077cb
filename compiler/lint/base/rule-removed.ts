import { placeOf } from "../../source/file.js";
import { allowlistGaps } from "../compare/rule-gaps.js";
import type { LintCheck, Problem } from "../context.js";
import { nameSpan } from "../places.js";
import { type RuleState, ruleChanges, statesOf, survivingSpan } from "./changes.js";
import { softeningOf } from "./softening.js";

const ETC = '  - { id: etc, paths: ["/etc/**"] }';
const KEYS = '  - { id: keys, paths: ["~/.ssh/**"] }';

const replaces = (rule: RuleState, gone: RuleState): boolean =>
  softeningOf(gone, rule).length === 0 && allowlistGaps(rule.compiled.allowlist, gone.compiled.allowlist).length === 0;

export const ruleRemoved: LintCheck = {
  code: "rule-removed",
  severity: "warning",
  why: "A rule that the base enforced is gone. If a new rule matches all that it did, as after a renaming, this is only a notice.",
  before: `rules:\n${ETC}\n${KEYS}`,
  bad: `rules:\n${KEYS}`,
  good: `rules:\n${KEYS}\n${ETC}`,

  *run(context): Iterable<Problem> {
    const changes = ruleChanges(context);
    const removed = changes.filter(({ after }) => after === undefined).map(({ before }) => before);
    const known = new Set(changes.map(({ before }) => before.id));
    const added =
      removed.length > 0 ? [...statesOf(context).values()].filter(({ id, enabled }) => enabled && !known.has(id)) : [];
    for (const rule of removed) {
      const heir = added.find((other) => replaces(other, rule));
      const what = `the rule \`${rule.id}\` (${rule.compiled.action}, at ${placeOf(nameSpan(rule.node))} in the base)`;
      yield heir
        ? { span: nameSpan(heir.node), rule: rule.id, severity: "notice", message: `${what} is now \`${heir.id}\`` }
        : {
            span: survivingSpan(context, rule.node.span),
            rule: rule.id,
            message: `${what} was removed`,
            help: "`policyc diff` lists the commands that now pass",
          };
    }
  },
};
