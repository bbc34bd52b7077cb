import { EGRESS_RULE_IDS } from "../../merge/egress.js";
import { didYouMean } from "../../suggest.js";
import type { LintCheck, Problem } from "../context.js";
import { withAllowlist } from "./allowlist-example.js";

export const allowlistUnknownRule: LintCheck = {
  code: "allowlist-unknown-rule",
  severity: "warning",
  why: "No rule has that id, so the entry excuses nothing from it.",
  bad: withAllowlist("rule_ids: [ect], paths: [/etc/hosts], reason: Local names."),
  good: withAllowlist("rule_ids: [etc], paths: [/etc/hosts], reason: Local names."),

  *run({ allowlists, scopes, sources }): Iterable<Problem> {
    const known = new Set([...scopes.flatMap(({ state }) => [...state.rules.keys()]), ...EGRESS_RULE_IDS]);
    for (const { node, scope } of sources.complete ? allowlists : []) {
      for (const { value, node: id } of scope.lists.splice(node.list("rule_ids"))) {
        if (value === "*" || known.has(value)) continue;
        const help = didYouMean(value, known, 'give the id of a rule, or "*" for all rules');
        yield { span: id.span, message: `no rule has the id \`${value}\``, help };
      }
    }
  },
};
