import { isEffectField } from "../../../runtime/engine/fields.js";
import { matchesByFallbackAlone } from "../../../runtime/engine/probe.js";
import { Progress } from "../../../runtime/engine/progress.js";
import type { Check, CheckedRule, Example, Problem } from "../check.js";
import { guardFor, runExamples, timeless } from "../run-rule.js";

function survivesDoubt({ compiled, models }: CheckedRule, { event }: Example): boolean {
  try {
    const progress = new Progress();
    const match = (): boolean => matchesByFallbackAlone(compiled, timeless(event), models, progress);
    return guardFor({ compiled, models })((guard) => (guard ? guard(match, progress) : match()));
  } catch {
    // The example is too slow or no event, which `failing-example` reports.
    return false;
  }
}

export const noFallbackMatch: Check = {
  code: "no-fallback-match",
  severity: "error",
  why: "With its effects taken away, no `match` example still matches, so nothing shows that the rule holds under doubt.",
  bad: "paths: [/etc/hosts]\nexamples: { match: ['D=/etc; tee $D/hosts'] }",
  good: "paths: [/etc/hosts]\nexamples: { match: ['D=/etc; tee $D/hosts', 'tee /etc/hosts'] }",

  *run({ rules }): Iterable<Problem> {
    for (const rule of rules) {
      if (!rule.compiled.fields.some(isEffectField)) continue;
      const commands = rule.examples.filter(({ kind, event }) => kind === "match" && event.type === "shell");
      const [first] = commands;
      if (first === undefined || commands.some((example) => survivesDoubt(rule, example))) continue;
      if (!runExamples({ ...rule, examples: commands }).some(({ holds }) => holds)) continue;
      const target = rule.compiled.hosts ? "the host out as a URL, with `https://`" : "the target out";
      yield {
        span: rule.node.get("examples")?.get("match")?.headSpan ?? first.node.span,
        rule: rule.id,
        message: "no `match` example matches by fallback alone, as it must when a command cannot be followed",
        help: `add an example that spells ${target}, or a \`fallback\` regex that finds it in the raw text`,
      };
    }
  },
};
