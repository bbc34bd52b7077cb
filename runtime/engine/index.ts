export type { Host } from "../../grammar/host.js";
export type { CompiledPolicy, CompiledRule, Models } from "./compiled.js";
export { createEvaluator, createMatcher, type Evaluator, type Matcher } from "./evaluator.js";
export type {
  Action,
  Decision,
  EvaluateOptions,
  EventType,
  Finding,
  PolicyEvent,
  Severity,
  Verdict,
} from "./types.js";
