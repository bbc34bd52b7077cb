import { fieldsOf, itemsOf } from "../../json-fields.js";
import type { TranscriptFormat } from "../adapter.js";
import { isObject, textOf } from "../payload.js";

const OWN_KEYS = ["sessionId", "uuid", "leafUuid", "messageId"];

export const transcript: TranscriptFormat = {
  recognises: (line) =>
    typeof line.type === "string" && (isObject(line.message) || OWN_KEYS.some((key) => key in line)),
  read({ type, cwd, message }, session) {
    session.cwd = textOf(cwd) ?? session.cwd;
    session.root ??= session.cwd;
    const blocks = type === "assistant" ? itemsOf(fieldsOf(message).content) : [];
    return blocks.filter((block) => block.type === "tool_use").map(({ name, input }) => ({ toolName: name, input }));
  },
};
