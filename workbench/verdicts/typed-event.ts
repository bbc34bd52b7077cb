import type { PolicyEvent } from "../../runtime/engine/types.js";
import { messageOf, UserError } from "../../runtime/user-error.js";

/** No command starts so: a shell's `{` needs a space after it, and no program is named `"type":`. */
const STARTS_AS_EVENT = /^\s*\{\s*"\w+"\s*:/;

/** The argument of `check` and `explain`: a command, or a whole event as JSON. */
export function typedEvent(text: string): Partial<PolicyEvent> {
  if (!STARTS_AS_EVENT.test(text)) return { command: text };
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(
      `the event is not JSON (${messageOf(error)}). Write it as '{"type": "file_read", "path": ".env"}'`,
    );
  }
}
