import { type CompiledRule, type Models, type Pattern, POLICY_FORMAT } from "../../runtime/engine/compiled.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import type { EvaluateOptions, PolicyEvent } from "../../runtime/engine/types.js";
import type { CheckedRule } from "./check.js";
import { timeless } from "./run-examples.js";

export type RuleTest = (event: PolicyEvent) => boolean;

export const shell = (command: string): PolicyEvent => ({ type: "shell", command });

export const patternsOf = ({ patterns = [], patternGroups = {} }: CompiledRule): Pattern[] => [
  ...patterns,
  ...Object.values(patternGroups).flat(),
];

/** Tells whether one rule fires, whatever the rest of the policy says. With a guard, a rule that stalls fires. */
export function ruleTest(rule: CompiledRule, models: Models[], options: EvaluateOptions = {}): RuleTest {
  const evaluate = createEvaluator({ format: POLICY_FORMAT, rules: [rule], models });
  return (event) => evaluate(timeless(event), options).findings.length > 0;
}

export const eventsOf = ({ examples }: CheckedRule, kind: "match" | "pass"): PolicyEvent[] =>
  examples.filter((example) => example.kind === kind).map(({ event }) => event);

export const isCommand = (event: PolicyEvent): event is PolicyEvent & { command: string } =>
  event.type === "shell" && typeof event.command === "string";

export const describeEvent = (event: PolicyEvent): string =>
  isCommand(event) ? event.command.replaceAll("\n", "\\n") : JSON.stringify(event);
