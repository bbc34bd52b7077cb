import type { Adapter, Envelope, Payload } from "../../adapter.js";
import { fetchInText } from "../../mapping/fetch.js";
import { editor, readFile, writeFile } from "../../mapping/files.js";
import { splitMcpName } from "../../mapping/index.js";
import { inert } from "../../mapping/inert.js";
import { patch } from "../../mapping/patch.js";
import { grep } from "../../mapping/search.js";
import { powerShell, shell, typedInput } from "../../mapping/shell.js";
import { spawnAgent } from "../../mapping/spawn.js";
import { decoded, textOf } from "../../payload.js";
import { claude } from "../claude/index.js";
import { CLAUDE_PHASES, claudeMcpNames, permissionOf, readEnvelope, stops } from "../claude-protocol.js";
import { setup } from "./setup.js";

/** Its own payloads name no event, so their keys must tell. */
function readOwn(payload: Payload): Envelope {
  const isPrompt = "prompt" in payload && !("toolName" in payload || "toolArgs" in payload);
  return {
    phase: isPrompt ? "prompt" : payload.toolResult ? "post" : "pre",
    sessionId: textOf(payload.sessionId),
    toolName: textOf(payload.toolName),
    input: isPrompt ? { prompt: payload.prompt } : decoded(payload.toolArgs),
    output: payload.toolResult,
    cwd: textOf(payload.cwd),
    agentId: textOf(payload.agentId),
  };
}

export const copilot: Adapter = {
  name: "copilot",
  title: "Copilot",
  read: (payload) =>
    "hook_event_name" in payload && !("toolName" in payload) ? readEnvelope(payload, CLAUDE_PHASES) : readOwn(payload),
  tools: {
    // Claude's hooks get Claude's names.
    ...claude.tools,
    Edit: editor,
    bash: shell,
    write_bash: typedInput,
    powershell: powerShell,
    view: readFile,
    create: writeFile,
    edit: editor,
    str_replace_editor: editor,
    apply_patch: patch,
    grep,
    rg: grep,
    glob: inert,
    ask_user: inert,
    report_intent: inert,
    update_todo: inert,
    web_fetch: fetchInText,
    task: spawnAgent,
  },
  mcpNames: (toolName) => (toolName.startsWith("mcp__") ? claudeMcpNames(toolName) : splitMcpName(toolName, "-")),
  canAsk: () => true,
  reply: (answer) =>
    stops(answer) ? { permissionDecision: permissionOf(answer), permissionDecisionReason: answer.reason } : undefined,
  setup,
};
