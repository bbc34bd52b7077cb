import { UserError } from "../../user-error.js";
import type { Payload, TranscriptFormat } from "../adapter.js";
import { decoded, isObject, lookUp, textOf } from "../payload.js";

const CALLS: Record<string, (item: Payload) => { toolName: unknown; input: unknown }> = {
  function_call: (item) => ({ toolName: item.name, input: decoded(item.arguments) }),
  local_shell_call: ({ action }) => ({ toolName: "shell", input: action }),
  custom_tool_call({ name, input }) {
    if (name === "exec") throw new UserError("Codex's code mode made this call from JavaScript");
    return { toolName: name, input };
  },
};

export const transcript: TranscriptFormat = {
  recognises: ({ type, payload }) => typeof type === "string" && isObject(payload),
  read({ type, payload }, session) {
    const item = payload as Payload;
    if (type === "session_meta") session.root = textOf(item.cwd);
    if (type === "session_meta" || type === "turn_context") session.cwd = textOf(item.cwd) ?? session.cwd;
    const call = type === "response_item" ? lookUp(CALLS, item.type)?.(item) : undefined;
    return call ? [call] : [];
  },
};
