import { expect, test } from "vitest";
import { hookEvents } from "../../runtime/hook/events.js";
import { AGENTS, denial } from "./agents.js";
import { useMachine } from "./machine.js";

const machine = useMachine(["copilot", "claude"]);
const { work, home } = machine;

const call = (tool_name, tool_input) => ({
  timestamp: "2026-01-01T00:00:00.000Z",
  hook_event_name: "PreToolUse",
  session_id: "s1",
  cwd: work,
  tool_name,
  tool_input,
  tool_use_id: "t1",
});

const [filePath, key] = [`${work}/vault/a`, `${home}/keys/a.pem`];
const written = (content) => ({ type: "file_write", path: filePath, content });
const shell = (command) => ({ type: "shell", command });

test.each([
  ["run_in_terminal", { command: "ls", explanation: "a" }, shell("ls")],
  ["send_to_terminal", { id: "1", command: "ls" }, shell("ls")],
  ["create_and_run_task", { workspaceFolder: work, task: { command: "rm", args: ["a b", "*"] } }, shell("rm 'a b' *")],
  ["create_directory", { dirPath: "/a b" }, shell("mkdir -p -- '/a b'")],
  ["create_file", { filePath, content: "x" }, written("x")],
  ["insert_edit_into_file", { filePath, code: "x" }, written("x")],
  ["replace_string_in_file", { filePath, oldString: "a", newString: "x" }, written("x")],
  ["multi_replace_string_in_file", { replacements: [{ filePath: "b" }, { filePath, newString: "x" }] }, written("x")],
  ["edit_notebook_file", { filePath, newCode: ["x", "y"] }, written("x\ny")],
  ["apply_patch", { input: `*** Begin Patch\n*** Add File: ${filePath}\n+x\n*** End Patch` }, written("x\n")],
  ["read_file", { filePath: key, startLine: 1 }, { type: "file_read", path: key }],
  ["grep_search", { query: "a", includePattern: "/q/*.pem" }, { type: "file_read", path: "/q/*.pem", glob: true }],
  ["fetch_webpage", { urls: ["https://a.example"], query: "a" }, { type: "network", url: "https://a.example" }],
  ["mcp_fs_get", {}, { type: "mcp", tool_name: "mcp__fs__get" }],
])("VS Code's %s", (tool, input, event) => {
  for (const hook of ["copilot", "claude"]) {
    expect(hookEvents(hook, call(tool, input))).toContainEqual(expect.objectContaining({ ...event, agent: "copilot" }));
  }
});

test.each(["copilot", "claude"])("the hook for %s answers VS Code in `hookSpecificOutput`", async (hook) => {
  const reply = (command, options) => machine.reply(hook, call("run_in_terminal", { command }), options);
  const withoutNode = machine.commandOf(hook).replace(/ \S+\/node /, " /nonexistent/node ");
  expect(await reply("touch vault/a")).toMatchObject(denial("claude", /no-vault/));
  expect(await reply("touch drafts/a")).toMatchObject(AGENTS.claude.warn(expect.stringContaining("warn-drafts")));
  expect(await reply("ls")).toBeUndefined();
  expect(await reply("ls", { command: withoutNode })).toMatchObject(denial("claude", /did not start/));
});
