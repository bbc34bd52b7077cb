import { join } from "node:path";
import type { Setup } from "../../setup.js";
import { projectTrust } from "../caveats.js";

export const setup: Setup = {
  userFile: (_env, userHome) => join(userHome, ".cursor/hooks.json"),
  projectFile: ".cursor/hooks.json",
  required: { version: 1 },
  entries: ({ guard }, timeout) => ({ preToolUse: { command: guard, timeout, failClosed: true } }),
  offSwitches: [],
  trustSteps: projectTrust,
  blindSpots: [
    'It has no "no opinion" reply, so a call that passes is answered `allow`, which may skip its own prompt.',
    "It names an MCP tool without its server, as MCP:TOOL.",
  ],
  sample: (command, conversation_id, cwd) => ({
    hook_event_name: "preToolUse",
    conversation_id,
    workspace_roots: [cwd],
    tool_name: "Shell",
    tool_input: { command },
  }),
};
