import { readLog } from "../../runtime/log/index.js";

export const entry = (command, more = {}) => ({
  session_id: "s",
  phase: "pre",
  agent: "claude",
  tool_name: "Bash",
  input: { command },
  events: [{ type: "shell", command, cwd: "/p" }],
  cwd: "/p",
  decision: "allow",
  findings: [],
  doubts: [],
  policy_hash: "h",
  ...more,
});

export const records = (home, options) => [...readLog(home, options)].map(({ record }) => record);
export const commands = (home, options) => records(home, options).map(({ input }) => input.command);
