import type { Adapter } from "../../adapter.js";
import { fetchUrl } from "../../mapping/fetch.js";
import { readFile, writeFile } from "../../mapping/files.js";
import { inert } from "../../mapping/inert.js";
import { grep } from "../../mapping/search.js";
import { powerShell, shell } from "../../mapping/shell.js";
import { spawnAgent } from "../../mapping/spawn.js";
import { isObject } from "../../payload.js";
import { CLAUDE_PHASES, claudeMcpNames, claudeReply, readEnvelope } from "../claude-protocol.js";
import { setup } from "./setup.js";

export const claude: Adapter = {
  name: "claude",
  title: "Claude Code",
  read: (payload) => readEnvelope(payload, CLAUDE_PHASES),
  tools: {
    Bash: shell,
    PowerShell: powerShell,
    // It can also watch something that is no command.
    Monitor: (input, cwd) => (isObject(input) && !("command" in input) ? [] : shell(input, cwd)),
    Read: readFile,
    NotebookRead: readFile,
    Write: writeFile,
    Edit: writeFile,
    MultiEdit: writeFile,
    NotebookEdit: writeFile,
    Grep: grep,
    Glob: inert,
    LS: inert,
    TodoWrite: inert,
    AskUserQuestion: inert,
    ExitPlanMode: inert,
    WebFetch: fetchUrl,
    Agent: spawnAgent,
    Task: spawnAgent,
  },
  mcpNames: claudeMcpNames,
  canAsk: () => true,
  reply: claudeReply,
  projectVariable: "CLAUDE_PROJECT_DIR",
  setup,
};
