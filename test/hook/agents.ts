// Each agent's protocol as its maker documents it, written apart from the adapters.
import { expect } from "vitest";

const claudePayload = (cwd, tool_name, tool_input) => ({
  hook_event_name: "PreToolUse",
  session_id: "s1",
  transcript_path: "/t/s1.jsonl",
  cwd,
  permission_mode: "default",
  tool_name,
  tool_input,
  tool_use_id: "t1",
});

const claudeStop = (permissionDecision, permissionDecisionReason) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});

const claudeWarn = (text) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: text },
  systemMessage: text,
});

const nested = (event) => (settings) => settings.hooks[event].at(-1).hooks[0].command;

/** `stop` and `warn` give the whole reply; `pass` is undefined where the agent takes no output for no opinion. */
export const AGENTS = {
  claude: {
    file: ".claude/settings.json",
    projectFile: ".claude/settings.json",
    commandIn: nested("PreToolUse"),
    shell: "Bash",
    payload: claudePayload,
    asks: true,
    stop: claudeStop,
    warn: claudeWarn,
  },
  codex: {
    file: ".codex/hooks.json",
    projectFile: ".codex/hooks.json",
    commandIn: nested("PreToolUse"),
    shell: "Bash",
    payload: (...call) => ({ ...claudePayload(...call), transcript_path: null, turn_id: "u1", model: "m" }),
    asks: false,
    stop: claudeStop,
    warn: claudeWarn,
  },
  gemini: {
    file: ".gemini/settings.json",
    projectFile: ".gemini/settings.json",
    commandIn: nested("BeforeTool"),
    shell: "run_shell_command",
    payload: (cwd, tool_name, tool_input) => ({
      hook_event_name: "BeforeTool",
      session_id: "s1",
      transcript_path: "",
      cwd,
      timestamp: "2026-01-01T00:00:00.000Z",
      tool_name,
      tool_input,
    }),
    // Only in a terminal.
    asks: false,
    stop: (decision, reason) => ({ decision, reason, ...(decision === "ask" && { systemMessage: reason }) }),
    warn: (systemMessage) => ({ systemMessage }),
  },
  cursor: {
    file: ".cursor/hooks.json",
    projectFile: ".cursor/hooks.json",
    commandIn: (settings) => settings.hooks.preToolUse.at(-1).command,
    shell: "Shell",
    payload: (cwd, tool_name, tool_input) => ({
      hook_event_name: "preToolUse",
      conversation_id: "s1",
      generation_id: "g1",
      cursor_version: "3.0.0",
      workspace_roots: [cwd],
      transcript_path: null,
      tool_name,
      tool_input,
      tool_use_id: "t1",
    }),
    asks: false,
    pass: { permission: "allow" },
    stop: (permission, reason) => ({ permission, user_message: reason, agent_message: reason }),
    warn: (text) => ({ permission: "allow", user_message: text, agent_message: text }),
  },
  copilot: {
    file: ".copilot/hooks/policyc.json",
    projectFile: ".github/hooks/policyc.json",
    commandIn: (settings) => settings.hooks.preToolUse.at(-1).bash,
    shell: "bash",
    payload: (cwd, toolName, input) => ({
      sessionId: "s1",
      timestamp: 1767225600000,
      cwd,
      toolName,
      toolArgs: JSON.stringify(input),
    }),
    asks: true,
    stop: (permissionDecision, permissionDecisionReason) => ({ permissionDecision, permissionDecisionReason }),
    warn: (additionalContext) => ({ additionalContext }),
  },
};

export const NAMES = Object.keys(AGENTS);

export const shellCall = (agent, cwd, command) => AGENTS[agent].payload(cwd, AGENTS[agent].shell, { command });

export const denial = (agent, reason) => AGENTS[agent].stop("deny", expect.stringMatching(reason));
