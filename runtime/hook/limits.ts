import { positiveOr } from "../deadline.js";
import { DEADLINE_MS, regexGuard } from "../regex-guard.js";

/** What `install` tells the agent to wait. Some agents let the call through after that, so the hook answers sooner. */
export const AGENT_TIMEOUT_SECONDS = 120;

/** For reading the call, loading the policy and evaluating. The variable serves a shorter time-out, and never adds time. */
export function deadlineMs(env: NodeJS.ProcessEnv = process.env): number {
  return Math.min(positiveOr(Number(env.POLICYC_DEADLINE_MS), DEADLINE_MS), DEADLINE_MS);
}

/** What is left of the deadline, counted from the start of the process. */
export const timeLeftMs = (): number => Math.round(deadlineMs() - process.uptime() * 1000);

/** However long the sub-agent gate is told to wait. */
export const LAST_DEADLINE_MS = (AGENT_TIMEOUT_SECONDS - 10) * 1000;

/** All of a call's events and policies share the one deadline. */
export function hookGuard(): ReturnType<typeof regexGuard> {
  const end = performance.now() + deadlineMs();
  return regexGuard({ firstLookMs: deadlineMs() / 10, timeLeftMs: () => end - performance.now() });
}

/** For scrubbing, which comes after the verdict. Its work is bounded by size, so only a fault can reach this. */
export const LOG_LIMIT_MS = 8000;

export const stdinLimitMs = (): number => deadlineMs() / 4;

/** The log marks this session's calls, so that the audit and replays leave them out. */
export const SELF_TEST_SESSION = "policyc-self-test";
