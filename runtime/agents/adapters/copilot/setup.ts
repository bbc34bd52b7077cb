import { join } from "node:path";
import type { Setup } from "../../setup.js";
import { OPEN_AT_TIMEOUT, projectTrust } from "../caveats.js";

export const setup: Setup = {
  userFile: (env, userHome) => join(env.COPILOT_HOME || join(userHome, ".copilot"), "hooks/policyc.json"),
  projectFile: ".github/hooks/policyc.json",
  required: { version: 1 },
  entries: ({ guard }, timeoutSec) => ({ preToolUse: { type: "command", bash: guard, timeoutSec } }),
  offSwitches: [
    {
      files: (folder) => [
        ".github/copilot/settings.local.json",
        ".github/copilot/settings.json",
        ".claude/settings.local.json",
        ".claude/settings.json",
        join(folder, "../settings.json"),
        join(folder, "../config.json"),
      ],
      key: ["disableAllHooks"],
      off: true,
    },
  ],
  trustSteps: projectTrust,
  blindSpots: [
    OPEN_AT_TIMEOUT,
    "A sandboxed session sandboxes its hooks too: verdicts hold, but the log may be unwritable.",
    "It shows no warning, and `ask` denies in autopilot and in the cloud.",
  ],
  sample: (command, sessionId, cwd) => ({ sessionId, cwd, toolName: "bash", toolArgs: { command } }),
};
