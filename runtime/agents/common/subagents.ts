import type { Subagents } from "../../judge/gate/subagents.js";
import type { AgentName } from "../adapter.js";
import { subagents as claude } from "../claude/subagents.js";
import { subagents as codex } from "../codex/subagents.js";
import { subagents as copilot } from "../copilot/subagents.js";
import { subagents as gemini } from "../gemini/subagents.js";

export const SUBAGENTS: Record<AgentName, Subagents> = {
  claude,
  codex,
  gemini,
  cursor: { support: "Cursor does not mark sub-agents' calls, so all count as the main agent's and none is judged" },
  copilot,
};
