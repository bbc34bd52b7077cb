import type { Pattern } from "../../runtime/engine/compiled.js";
import type { Fault, Problem } from "../diagnostic.js";
import type { Cost } from "../regex/cost-cache.js";
import type { CheckedPolicy, CheckedRule } from "./check.js";

export type { Problem } from "../diagnostic.js";

/** A check that only `lint` runs. */
export interface LintCheck extends Fault {
  /** For a check that needs `--base`: the policy before the change that `bad` and `good` make. */
  before?: string;
  run(context: LintContext): Iterable<Problem>;
}

export interface LintContext extends CheckedPolicy {
  /** Of `rules`, those that are enabled, say what to match (not just how to answer), and are safe to run. */
  runnable: CheckedRule[];
  costOf(pattern: Pattern): Cost;
  /** The policy at `--base`. */
  base: CheckedPolicy | undefined;
  now: Date;
}
