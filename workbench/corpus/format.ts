import type { Adapter, Payload, TranscriptSession } from "../../runtime/agents/adapter.js";
import type { PolicyEvent } from "../../runtime/engine/types.js";

export interface ToolUse {
  adapter: Adapter;
  toolName: unknown;
  input: unknown;
}

/** A call as a file records it: ready events, or the use of an agent's tool. */
export type Recorded = { events: PolicyEvent[] } | ToolUse;

/** One kind of JSON line. Each line is recognised by itself, so files of several kinds can be joined. */
export interface LineFormat {
  /** Agents keep adding kinds of line, so in a transcript an unknown one is skipped and not reported. */
  isTranscript?: true;
  recognises(line: Payload): boolean;
  /** Throws for a call that cannot be read. */
  read(line: Payload, session: TranscriptSession): Recorded[];
}
