// The analyser and the engine count their work, so a slow or busy machine changes no verdict.
// Only a rule's regex cannot be counted. This stops one that runs away, and lets all other work finish.
import type { EvaluateOptions } from "./engine/types.js";
import { Overrun, timeLimit } from "./time-limit.js";

/** Leaves room, within a second, to start the process and write the verdict. */
export const FIRST_LOOK_MS = 500;
/** Counted work ends well before this, even on a machine ten times slower. */
export const DEADLINE_MS = 20_000;
/** Hundreds of times what a regex needs that reads its text once. */
const MS_PER_CHARACTER = 0.001;
const PATIENCE = 8;

export interface GuardOptions {
  /** When to look at what takes the time. One search may take half of this. */
  firstLookMs?: number;
  timeLeftMs?: () => number;
}

/** A `guard` for `evaluate`. Stopped work cannot go on, so work that was not at fault starts again with more time. */
export function regexGuard({
  firstLookMs = FIRST_LOOK_MS,
  timeLeftMs,
}: GuardOptions = {}): NonNullable<EvaluateOptions["guard"]> {
  return (work, progress) => {
    const end = performance.now() + (timeLeftMs?.() ?? DEADLINE_MS);
    for (let limit = firstLookMs; performance.now() < end; limit *= PATIENCE) {
      const [started, usage] = [performance.now(), process.cpuUsage()];
      try {
        return timeLimit(Math.min(limit, end - started))(work);
      } catch (error) {
        if (!(error instanceof Overrun)) throw error;
        const [now, { user, system }] = [performance.now(), process.cpuUsage(usage)];
        const processorShare = Math.min(1, (user + system) / 1000 / (now - started));
        const searched = progress.rule ? (Date.now() - progress.since) * processorShare : 0;
        if (searched > firstLookMs / 2 + progress.textLength * MS_PER_CHARACTER) throw error;
        progress.leave();
      }
    }
    throw new Error("the deadline passed, as this machine is very busy. Try again.");
  };
}
