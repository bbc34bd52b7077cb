import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import { createEvaluator, type Evaluator } from "../../runtime/engine/index.js";
import type { Place } from "../../runtime/engine/places.js";
import { DECISIONS, type Verdict } from "../../runtime/engine/types.js";
import { policycHome } from "../../runtime/home.js";
import { type CallStack, SessionStacks, stackKey, worktreesAt } from "../../runtime/layers/index.js";
import { warnOnce } from "../terminal/output.js";

export interface Layered {
  /** That of the session's own folder. */
  policy: CompiledPolicy;
  /** Throws what `load` throws. */
  evaluate: Evaluator;
}

/** Judges as the hook would in a session opened in `cwd`. An event of another workspace gets that folder's policy alone. */
export function layeredPolicy(cwd: string, load: (stack: CallStack) => CompiledPolicy): Layered {
  const session = new SessionStacks(cwd, policycHome());
  const [own] = session.running([]);
  warnOnce(own.unread);
  const policy = load(own);
  const evaluateOwn = createEvaluator(policy);
  const evaluators = new Map([[stackKey(own), evaluateOwn]]);

  const evaluate: Evaluator = (event, options) => {
    if (event.workspace !== session.workspace || typeof event.cwd !== "string") return evaluateOwn(event, options);
    const places: Place[] = [];
    const onPlaces = (found: Place[]): void => {
      for (const place of found) places.push(place);
    };
    const judge = (stack: CallStack): Verdict => {
      warnOnce(stack.unread);
      const evaluator = evaluators.get(stackKey(stack)) ?? createEvaluator(load(stack));
      evaluators.set(stackKey(stack), evaluator);
      const resolve = stack.worktrees.length > 0 ? (path: string): string[] => worktreesAt(stack, path) : undefined;
      return evaluator({ ...event, workspace: stack.workspace }, { ...options, resolve, onPlaces });
    };
    const stacks = session.running([event.cwd]);
    return [...stacks.map(judge), ...session.reached(places, stacks).map(judge)].reduce(stricter);
  };
  return { policy, evaluate };
}

function stricter(one: Verdict, other: Verdict): Verdict {
  const added = other.findings.filter(
    ({ rule, action }) => !one.findings.some((it) => it.rule === rule && it.action === action),
  );
  const highest = DECISIONS.indexOf(other.decision) > DECISIONS.indexOf(one.decision) ? other : one;
  return { ...highest, findings: [...one.findings, ...added] };
}
