import type { Adapter, AgentName, Payload } from "./adapter.js";
import { claude } from "./claude/index.js";
import { codex } from "./codex/index.js";
import { copilot } from "./copilot/index.js";
import { cursor } from "./cursor/index.js";
import { gemini } from "./gemini/index.js";

export const ADAPTERS: Record<AgentName, Adapter> = { claude, codex, gemini, cursor, copilot };

/** The agent that sent a payload. Cursor and Copilot also run the hooks in Claude's settings. */
export function senderOf(installedFor: Adapter, payload: Payload): Adapter {
  if (installedFor !== claude) return installedFor;
  if ("cursor_version" in payload) return cursor;
  // Copilot's CLI sends no call id, and VS Code no permission mode.
  const stamped = typeof payload.timestamp === "string" && !("tool_use_id" in payload && "permission_mode" in payload);
  return stamped || "toolName" in payload ? copilot : claude;
}
