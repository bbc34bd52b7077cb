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
  /** Its makers add kinds of line at will, so those that nothing recognises are passed over. */
  isTranscript?: true;
  recognises(line: Payload): boolean;
  /** Throws for a call that cannot be read. */
  read(line: Payload, session: TranscriptSession): Recorded[];
}
