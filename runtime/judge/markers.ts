// The hook reads these on every call, so this file imports nothing.

/** Set for a judge that runs as an agent's CLI. A hook that sees it denies every tool call. */
export const JUDGE_MARKER = "POLICYC_JUDGE";

export const JUDGE_MARKER_REASON = `policyc's judge may not use tools (${JUDGE_MARKER} is set)`;

export const isInsideJudge = (env: Record<string, string | undefined>): boolean => Boolean(env[JUDGE_MARKER]);
