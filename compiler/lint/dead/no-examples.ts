import type { LintCheck, Problem } from "../context.js";
import { nameSpan } from "../places.js";

export const noExamples: LintCheck = {
  code: "no-examples",
  severity: "warning",
  why: "Nothing shows that the rule ever fires, and the checks that start from its examples have nothing to try.",
  bad: 'paths: ["/etc/**"]',
  good: 'paths: ["/etc/**"]\nexamples:\n  match: [tee /etc/hosts]\n  pass: [ls /etc]',

  *run({ rules, scopes }): Iterable<Problem> {
    for (const { id, node, previous, enabled } of rules) {
      const examples = scopes
        .findLast(({ state }) => state.rules.has(id))
        ?.state.rules.get(id)
        ?.merged.get("examples");
      if (previous || !enabled || node.get("examples")?.list("match").length || examples?.list("match").length)
        continue;
      yield {
        span: nameSpan(node),
        rule: id,
        message: "the rule has no `match` example",
        help: "add `examples: { match: [a command that it must catch], pass: [one that it must not] }`",
      };
    }
  },
};
