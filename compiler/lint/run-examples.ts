import { POLICY_FORMAT } from "../../runtime/engine/compiled.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import type { PolicyEvent, Verdict } from "../../runtime/engine/types.js";
import { regexGuard } from "../../runtime/regex-guard.js";
import type { CheckedRule, Example } from "./check.js";

export const exampleGuard = regexGuard({ firstLookMs: 5000 });

/** Before any allowlist entry expires, so that a build does not depend on the day. */
const EXAMPLE_TIME = "1970-01-01T00:00:00Z";

export const timeless = (event: PolicyEvent): PolicyEvent => ({ time: EXAMPLE_TIME, ...event });

export interface ExampleResult extends Example {
  /** Of the rule alone. */
  verdict: Verdict;
  holds: boolean;
}

export function runExamples({ compiled, models, examples }: CheckedRule): ExampleResult[] {
  if (examples.length === 0) return [];
  const evaluate = createEvaluator({ format: POLICY_FORMAT, rules: [compiled], models });
  return examples.map((example) => {
    const verdict = evaluate(timeless(example.event), { guard: exampleGuard });
    const fires = verdict.findings.some(({ rule }) => rule === compiled.id);
    return { ...example, verdict, holds: verdict.error === undefined && fires === (example.kind === "match") };
  });
}
