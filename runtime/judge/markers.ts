// Apart from the judges, since the hook reads these on every call.
import type { Environment } from "../caller.js";

/** Set for a judge that runs as an agent's CLI. A hook that sees it denies every tool call. */
export const JUDGE_MARKER = "POLICYC_JUDGE";

export const JUDGE_MARKER_REASON = `policyc's judge may not use tools (${JUDGE_MARKER} is set)`;

export const isInsideJudge = (env: Environment): boolean => Boolean(env[JUDGE_MARKER]);
