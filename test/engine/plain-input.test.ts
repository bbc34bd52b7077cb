import { table, tool } from "./support.js";

table(
  "a tool that is plainly given a command",
  { fields: ["writes"], ops: ["delete"], paths: ["~/notes"] },
  {
    tools: { mcp__notes__run: { reads: "command" } },
    found: [
      tool("mcp__box__start_process", { command: "rm ~/notes", timeout_ms: 5 }),
      tool("mcp__box__executeCommand", { params: { cmd: "rm ~/notes" } }),
      tool("mcp__box__run", { command: "rm", args: ["notes"], cwd: "~" }),
      tool("mcp__box__run", { command: ["sh", "-c", "rm ~/notes"] }),
      tool("mcp__box__run", { commands: ["ls", "rm ~/notes"] }),
      tool("mcp__box__run", { steps: [{ command: "ls" }, { command: "rm ~/notes" }] }),
      tool("mcp__box__write_to_terminal", { text: "rm ~/notes" }),
      tool("mcp__box__do", { command: "rm ~/notes" }),
      tool("bash", "rm ~/notes"),
    ],
    pass: [
      tool("mcp__box__create_issue", { title: "rm ~/notes", body: "rm ~/notes" }),
      tool("mcp__box__search_history", { command: "rm ~/notes" }),
      tool("mcp__box__run", { command: "echo rm ~/notes" }),
      tool("mcp__notes__run", { command: "rm ~/notes" }),
    ],
  },
);

table(
  "an action's name is no command",
  { fields: ["exec"], commands: [{ program: "view" }] },
  { found: [tool("run", { command: "view" })], pass: [tool("editor", { command: "view", path: "a" })] },
);

table(
  "a tool that is given SQL",
  { fields: ["exec"], patterns: ["drop table"], by: ["sql"] },
  {
    tools: { mcp__own__ask: { sql: "request.text" } },
    found: [
      tool("mcp__own__ask", { request: { text: "DROP TABLE a" } }),
      tool("mcp__x__go", { params: { sql: "DROP\nTABLE a" } }),
      tool("mcp__x__go", { sqlStatements: ["select 1", "drop table a"] }),
      tool("mcp__x__apply_migration", { query: "-- tidy\n/* now */ begin; drop table a" }),
      tool("mcp__mysql__write", { statement: "drop table a" }),
    ],
    pass: [
      tool("mcp__postgres__search_docs", { query: "drop table syntax" }),
      tool("mcp__postgres__query", { query: "how do I drop table a" }),
      tool("mcp__github__create_issue", { title: "drop table a" }),
      tool("mcp__web__fetch", { query: "drop table a" }),
    ],
  },
);
