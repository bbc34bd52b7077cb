import { analyze } from "../../grammar/index.js";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import { createEvaluator, type Evaluator } from "../../runtime/engine/index.js";
import { DECISIONS, type Decision, type PolicyEvent, type Verdict } from "../../runtime/engine/types.js";
import { FIRST_LOOK_MS, regexGuard } from "../../runtime/regex-guard.js";
import { timeLimit } from "../../runtime/time-limit.js";

const SLICE_MS = 50;

export interface Outcome {
  /** The highest among the call's events. */
  decision: Decision;
  verdicts: (Verdict & { event: PolicyEvent })[];
}

/** Gives each call with its outcome, in order. */
export type Runner = <Item extends { events: readonly PolicyEvent[] }>(calls: readonly Item[]) => [Item, Outcome][];

/**
 * A time limit starts a thread, which costs more than most verdicts. So the calls of one short slice share a limit,
 * and a call that passes it is judged again under its own, as `check` would judge it.
 */
export function createRunner(policy: CompiledPolicy | Evaluator): Runner {
  const evaluate = typeof policy === "function" ? policy : createEvaluator(policy);
  // A parser that is stopped while it loads stays broken, so they load outside any limit.
  analyze("python3 -c 1; node -e 1", { cwd: "/", home: "/" });
  const [shared, guard] = [timeLimit(FIRST_LOOK_MS), regexGuard()];

  function outcomeOf(events: readonly PolicyEvent[], judge: Evaluator): Outcome {
    const verdicts = events.map((event) => ({ ...judge(event), event }));
    const decision = DECISIONS.findLast((it) => verdicts.some(({ decision }) => decision === it)) ?? "allow";
    return { decision, verdicts };
  }

  return (calls) => {
    const done: [(typeof calls)[number], Outcome][] = [];
    const judgeNext = (judge: Evaluator): void => {
      const call = calls[done.length];
      if (call) done.push([call, outcomeOf(call.events, judge)]);
    };
    while (done.length < calls.length) {
      try {
        shared(() => {
          const end = performance.now() + SLICE_MS;
          do judgeNext(evaluate);
          while (done.length < calls.length && performance.now() < end);
        });
      } catch {
        judgeNext((event) => evaluate(event, { guard }));
      }
    }
    return done;
  };
}
