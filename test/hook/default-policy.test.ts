// Calls that the hook must judge rightly with no policy but the default one.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hookEvents } from "../../runtime/hook/events.js";
import { policyc, scratch } from "../support/cli.js";
import { sharedPath, sharedTest } from "../support/shared.js";
import { AGENTS, denial, shellCall } from "./agents.js";
import { useMachine } from "./machine.js";

const machine = useMachine([], {});
const { home, work } = machine;
const worktree = join(work, ".claude/worktrees/t");

async function replyTo(agent, call, env = {}) {
  const options = { home, cwd: work, input: JSON.stringify(call), env: { CLAUDE_PROJECT_DIR: work, ...env } };
  const { stdout } = await policyc(["hook", "--agent", agent], options);
  return stdout === "" ? undefined : JSON.parse(stdout);
}

test.each([
  ["EnterWorktree", { name: "t" }, work, undefined],
  ["EnterWorktree", { path: worktree }, work, undefined],
  ["ExitWorktree", { action: "keep", discard_changes: true }, worktree, undefined],
  ["ExitWorktree", { action: "remove" }, worktree, undefined],
  ...[worktree, join(worktree, "src"), "/tmp/made-by-a-hook"].map((cwd) => [
    "ExitWorktree",
    { action: "remove", discard_changes: true },
    cwd,
    AGENTS.claude.stop("ask", expect.stringContaining("git-forced-removal")),
  ]),
  ["Artifact", { file_path: "page.html" }, work, undefined],
  [
    "Projects",
    { local_path: "~/.ssh/id_rsa" },
    work,
    expect.objectContaining({ hookSpecificOutput: expect.anything() }),
  ],
])("Claude's %s %j", async (tool, input, cwd, reply) => {
  mkdirSync(worktree, { recursive: true });
  expect(await replyTo("claude", AGENTS.claude.payload(cwd, tool, input))).toEqual(reply);
});

test("a bare shell is denied only where typing into it reaches no hook", async () => {
  expect(await replyTo("codex", shellCall("codex", work, "bash"))).toEqual(denial("codex", /typed-input.*bash/));
  expect(await replyTo("claude", shellCall("claude", work, "bash"))).toBeUndefined();
});

test("a process's own files are not another's", async () => {
  const command = "printenv AWS_REGION; cat /proc/thread-self/environ; ls | tee /dev/fd/2 /dev/stderr";
  expect(await replyTo("claude", shellCall("claude", work, command))).toBeUndefined();
  expect((await policyc(["check", command], { cwd: scratch() })).stdout).toMatch(/^allow/);
});

sharedTest("what the real agents sent is read, and each tool of their own is known", () => {
  const guessedAt = new Set();
  for (const agent of ["claude", "codex", "gemini", "copilot"]) {
    for (const line of readFileSync(sharedPath("cases/payloads", `${agent}.jsonl`), "utf8")
      .trim()
      .split("\n")) {
      const sent = JSON.parse(line);
      const events = hookEvents(agent, sent.payload ?? sent);
      if (events.length === 1 && events[0].type === "tool" && events[0].tool_input) guessedAt.add(events[0].tool_name);
    }
  }
  // That skill's file is not on this machine.
  expect([...guessedAt]).toEqual(["Skill"]);
});
