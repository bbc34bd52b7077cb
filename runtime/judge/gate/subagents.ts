import type { Fields } from "../../json-fields.js";
import type { Origin } from "./types.js";

/** As they stand in a payload. The main agent has no id. */
export interface Marks {
  session: unknown;
  id: unknown;
  name: unknown;
}

/** How one agent shows who made a call, and with what task. Order proves nothing: sub-agents run in parallel. */
export interface Subagents {
  /** What the gate does for this agent, for `hook status` and the manual. */
  support: string;
  marks?(payload: Fields): Marks;
  /** The id and the task, if this prompt or finished call pairs them. */
  handover?(payload: Fields): { id: unknown; task: unknown } | undefined;
  /** From the agent's files. Undefined while they are not yet written. */
  readTask?(payload: Fields, id: string, signal: AbortSignal): Promise<string | undefined>;
  /** In place of all these, for an agent whose payloads have no marks. */
  trace?(payload: Fields, signal: AbortSignal): Promise<Origin>;
}

/** Quick, so that the hook need not load the gate for the main agent's calls. */
export const mayBeSubagent = ({ marks, trace }: Subagents, payload: Fields): boolean =>
  trace !== undefined || (marks?.(payload).id ?? "") !== "";
