import type { AgentName } from "../agents/adapter.js";
import { SUBAGENTS } from "../agents/adapters/subagents.js";
import type { Fields } from "../json-fields.js";
import { mayBeSubagent } from "./gate/subagents.js";

/** Set for a judge that runs as an agent's CLI. A hook that sees it denies every tool call. */
export const JUDGE_MARKER = "POLICYC_JUDGE";

export const JUDGE_MARKER_REASON = `policyc's judge may not use tools (${JUDGE_MARKER} is set)`;

export const isInsideJudge = (env: Record<string, string | undefined>): boolean => Boolean(env[JUDGE_MARKER]);

export const isSubagentCall = (agent: AgentName, payload: Fields): boolean => mayBeSubagent(SUBAGENTS[agent], payload);

export const gateSupport = (agent: AgentName): string => SUBAGENTS[agent].support;
