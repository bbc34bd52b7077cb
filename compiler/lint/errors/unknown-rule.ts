import { EGRESS_RULE_IDS } from "../../merge/egress.js";
import { isBareOverride, onlyLoosens } from "../../merge/overrides.js";
import { didYouMean } from "../../suggest.js";
import type { Check, Problem } from "../check.js";
import { ADD_ONE } from "./no-matcher.js";

export const unknownRule: Check = {
  code: "unknown-rule",
  severity: "error",
  why: "The entry only changes a rule, and no earlier layer has a rule of that id, so the change would be lost. One that could only loosen the rule is skipped, with a warning.",
  bad: "rules:\n  - { id: no-such-rule, action: block }",
  good: 'rules:\n  - { id: a-new-rule, paths: ["/etc/**"] }',

  *run({ rules, sources }): Iterable<Problem> {
    for (const { id, node, previous, scope } of sources.complete ? rules : []) {
      if (previous !== undefined || !isBareOverride(node)) continue;
      const others = [...scope.state.rules.keys()].filter((other) => other !== id);
      const otherwise = EGRESS_RULE_IDS.includes(id)
        ? "change this rule under `settings.egress`"
        : `correct the id, or ${ADD_ONE} to make a new rule`;
      const isSkipped = onlyLoosens(node);
      yield {
        span: node.get("id")?.span ?? node.span,
        rule: id,
        severity: isSkipped ? "warning" : "error",
        message: `no earlier layer has a rule \`${id}\`, ${isSkipped ? "so this entry is skipped" : "and this entry has nothing to match"}`,
        help: didYouMean(id, others, otherwise),
      };
    }
  },
};
