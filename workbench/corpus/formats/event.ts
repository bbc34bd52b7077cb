import { EVENT_TYPES, type PolicyEvent } from "../../../runtime/engine/types.js";
import type { LineFormat } from "../format.js";

/** What `check --jsonl` takes. */
export const plainEvent: LineFormat = {
  recognises: (line) => (line.type == null ? "command" in line : EVENT_TYPES.some((type) => type === line.type)),
  read: (line) => [{ events: [{ ...line, type: line.type ?? "shell" } as PolicyEvent] }],
};
