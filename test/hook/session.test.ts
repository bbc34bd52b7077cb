import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { denial, shellCall } from "./agents.js";
import { policy, USER_POLICY, useMachine, writeRule } from "./machine.js";

const machine = useMachine(["codex", "copilot", "claude"], {
  [USER_POLICY]: policy([writeRule("users", "block", "./forbidden/**")], { defaults: false }),
  "work/.policyc/rules.yaml": policy([writeRule("teams", "block", "./vault/**")]),
  "other/.git/HEAD": "",
});
const { root, work } = machine;
const other = join(root, "other");

test.each([
  [root, "touch work/forbidden/a", /users/],
  [other, `touch ${work}/vault/a`, /teams/],
  [join(work, "sub"), "touch ../vault/a", /teams/],
])("a call in %s is judged in the workspace of its session", async (folder, command, rule) => {
  const env = { COPILOT_PROJECT_DIR: work };
  const replies = await Promise.all([
    machine.reply("codex", shellCall("codex", folder, command), { cwd: work }),
    machine.reply("copilot", shellCall("copilot", folder, command), { env }),
  ]);
  expect(replies).toEqual([denial("codex", rule), denial("copilot", rule)]);
  expect(machine.logged().slice(-2)).toMatchObject(Array(2).fill({ cwd: folder, workspace: work }));
});

test("the folder that SessionStart names holds until the session starts again", async () => {
  const start = (cwd, source) =>
    machine.reply("codex", { hook_event_name: "SessionStart", session_id: "moves", cwd, source }, { cwd });
  const call = { ...shellCall("codex", other, `touch ${work}/forbidden/a`), session_id: "moves" };
  expect(await start(work, "startup")).toBeUndefined();
  await start(other, "compact");
  expect(await machine.reply("codex", call, { cwd: other })).toEqual(denial("codex", /users/));
  await start(other, "resume");
  expect(await machine.reply("codex", call, { cwd: other })).toBeUndefined();
});

test("a session that was opened through a link keeps that name", async () => {
  const link = join(root, "link");
  symlinkSync(work, link);
  expect(await machine.reply("codex", shellCall("codex", link, "ls"), { cwd: link })).toBeUndefined();
  expect(machine.logged().at(-1)).toMatchObject({ workspace: link });
});

test("the user's rules follow Claude into a worktree", async () => {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: root, stdio: "pipe" });
  git("init", "repo");
  git("-C", "repo", "commit", "--allow-empty", "--no-gpg-sign", "-m", "first");
  git("-C", "repo", "worktree", "add", ".claude/worktrees/t");
  const call = shellCall("claude", join(root, "repo/.claude/worktrees/t"), "touch forbidden/a");
  const env = { CLAUDE_PROJECT_DIR: join(root, "repo") };
  expect(await machine.reply("claude", call, { env })).toEqual(denial("claude", /users/));
});
