import type { TranscriptFormat } from "../adapter.js";
import { isObject, textOf } from "../payload.js";

const OWN_KEYS = ["sessionId", "uuid", "leafUuid", "messageId"];

export const transcript: TranscriptFormat = {
  recognises: (line) =>
    typeof line.type === "string" && (isObject(line.message) || OWN_KEYS.some((key) => key in line)),
  read({ type, cwd, message }, session) {
    session.cwd = textOf(cwd) ?? session.cwd;
    session.root ??= session.cwd;
    if (type !== "assistant" || !isObject(message) || !Array.isArray(message.content)) return [];
    return message.content
      .filter((block) => isObject(block) && block.type === "tool_use")
      .map(({ name, input }) => ({ toolName: name, input }));
  },
};
