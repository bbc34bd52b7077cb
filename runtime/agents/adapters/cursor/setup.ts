import { join } from "node:path";
import type { Setup } from "../../setup.js";
import { projectTrust } from "../caveats.js";

export const setup: Setup = {
  userFile: (_env, userHome) => join(userHome, ".cursor/hooks.json"),
  projectFile: ".cursor/hooks.json",
  required: { version: 1 },
  entries: ({ guard }, timeout) => ({
    preToolUse: { command: guard, timeout, failClosed: true },
    // In some releases, reading a file fires only this.
    beforeReadFile: { command: guard, timeout, failClosed: true },
  }),
  offSwitches: [],
  trustSteps: projectTrust,
  blindSpots: [
    "A call that passes is answered `allow`, as any other reply blocks it. Cursor's own approval still follows.",
    "It may show a hook's message only with a denial, so a `warn` may go unseen.",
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
