import { type CompiledRule, type Models, type Pattern, POLICY_FORMAT } from "../../runtime/engine/compiled.js";
import { createEvaluator, type Evaluator } from "../../runtime/engine/index.js";
import type { EvaluateOptions, PolicyEvent, Verdict } from "../../runtime/engine/types.js";
import { regexGuard } from "../../runtime/regex-guard.js";
import type { CheckedRule, Example } from "./check.js";

export type RuleTest = (event: PolicyEvent) => boolean;

export const shell = (command: string): PolicyEvent => ({ type: "shell", command });

export const patternsOf = ({ patterns = [], patternGroups = {} }: CompiledRule): Pattern[] => [
  ...patterns,
  ...Object.values(patternGroups).flat(),
];

export const exampleGuard = regexGuard({ firstLookMs: 5000 });

/** A time limit costs more than most examples. Only a user's regex needs one: a `Pattern`, or one in a program's model. */
export function guardFor({ compiled, models }: Pick<CheckedRule, "compiled" | "models">): typeof exampleGuard {
  const hasModels = models.some(({ programs }) => programs.length > 0);
  return hasModels || hasPattern(compiled) ? exampleGuard : (work) => work();
}

const hasPattern = (value: unknown): boolean =>
  typeof value === "object" && value !== null && ("source" in value || Object.values(value).some(hasPattern));

/** Before any allowlist entry expires, so that a build does not depend on the day. */
const EXAMPLE_TIME = "1970-01-01T00:00:00Z";

export const timeless = (event: PolicyEvent): PolicyEvent => ({ time: EXAMPLE_TIME, ...event });

function evaluatorOf(rule: CompiledRule, models: Models[]): Evaluator {
  const evaluate = createEvaluator({ format: POLICY_FORMAT, rules: [rule], models });
  return (event, options) => evaluate(timeless(event), options);
}

export interface ExampleResult extends Example {
  /** Of the rule alone. */
  verdict: Verdict;
  holds: boolean;
}

export function runExamples({ compiled, models, examples }: CheckedRule): ExampleResult[] {
  if (examples.length === 0) return [];
  const evaluate = evaluatorOf(compiled, models);
  const guard = guardFor({ compiled, models });
  return examples.map((example) => {
    const verdict = evaluate(example.event, { guard });
    const fires = verdict.findings.some(({ rule }) => rule === compiled.id);
    return { ...example, verdict, holds: verdict.error === undefined && fires === (example.kind === "match") };
  });
}

/** Tells whether one rule fires, whatever the rest of the policy says. With a guard, a rule that stalls fires. */
export function ruleTest(rule: CompiledRule, models: Models[], options: EvaluateOptions = {}): RuleTest {
  const evaluate = evaluatorOf(rule, models);
  return (event) => evaluate(event, options).findings.length > 0;
}

export const eventsOf = ({ examples }: CheckedRule, kind: "match" | "pass"): PolicyEvent[] =>
  examples.filter((example) => example.kind === kind).map(({ event }) => event);

export const isCommand = (event: PolicyEvent): event is PolicyEvent & { command: string } =>
  event.type === "shell" && typeof event.command === "string";

export const describeEvent = (event: PolicyEvent): string =>
  isCommand(event) ? event.command.replaceAll("\n", "\\n") : JSON.stringify(event);
