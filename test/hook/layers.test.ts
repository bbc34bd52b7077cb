import { readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SessionStacks } from "../../runtime/layers/index.js";
import { commitAll, git } from "../lint/support.js";
import { denial, shellCall } from "./agents.js";
import { policy, USER_POLICY, useMachine, writeRule } from "./machine.js";

const machine = useMachine(["claude"], {
  [USER_POLICY]: policy([writeRule("mine", "block", "./mine/**"), writeRule("soft", "block", "**/soft")]),
  "work/.git/HEAD": "ref: refs/heads/main\n",
  "work/.policyc/p.yaml": policy([{ id: "soft", enabled: false }]),
  "work/apps/api/.policyc/p.yaml": policy([writeRule("db", "block", "./db/**")]),
});
const { work, home } = machine;

const call = (command, cwd = work) =>
  machine.reply("claude", shellCall("claude", cwd, command), { env: { CLAUDE_PROJECT_DIR: work } });

test("a call from the root meets a nested layer, also through a link", async () => {
  symlinkSync("apps/api/db", join(work, "link"));
  expect(await call("cd apps/api && touch db/a")).toEqual(denial("claude", /Rule db/));
  expect(await call("touch link/a")).toEqual(denial("claude", /Rule db/));
  expect(await call("touch db/a apps/api/a")).toBeUndefined();
});

test("a folder that a pattern or an unknown value names may be a nested layer's", async () => {
  machine.write({
    "work/apps/api/.policyc/make.yaml": policy([{ id: "make", commands: [{ program: "make" }], action: "block" }]),
  });
  expect(await call("for d in apps/*; do (cd $d; make); done")).toEqual(denial("claude", /Rule make/));
  expect(await call("make -C apps/a?i")).toEqual(denial("claude", /Rule make/));
  for (const command of ["cd $X && make", 'cd "apps/$X"; make', 'make -C "$(cat folder)"', "pushd $X; make"])
    expect(await call(command)).toEqual(denial("claude", /Rule make/));
  expect(await call('cd "libs/$X"; make')).toBeUndefined();
  expect(await call("for d in libs/*; do (cd $d; make); done")).toBeUndefined();
});

test("a path with a pattern or an unknown part in its middle meets the nested layer that it may lie in", async () => {
  for (const command of ["touch apps/$X/db/a", "touch apps/*/db/a", "touch apps/$(cat name)/db/a"])
    expect(await call(command)).toEqual(denial("claude", /Rule db/));
  expect(await call("touch apps/$X/src/a libs/$X/db/a")).toBeUndefined();
});

test("the hook and its status warn of an override that is skipped", async () => {
  const file = "home/.policyc/policy/typo.yaml";
  machine.write({ [file]: policy([{ id: "no-such-rule", enabled: false }]) });
  expect(await call("true")).toEqual({ systemMessage: expect.stringMatching(/typo\.yaml:\d+: .*no-such-rule/) });
  expect((await machine.policyc(["hook", "status", "--agent", "claude"])).stdout).toMatch(/note: .*no-such-rule/);
  rmSync(join(machine.root, file));
});

test("parallel hooks pin a version 1 trust once, and a change then brings a notice", async () => {
  machine.write({ "home/.policyc/trust.json": JSON.stringify({ version: 1, workspaces: [work] }) });
  expect(await Promise.all([1, 2, 3].map(() => call("touch soft")))).toEqual([undefined, undefined, undefined]);
  expect(readdirSync(join(home, ".policyc/trust-pins"))).toHaveLength(1);
  machine.write({ "work/.policyc/pulled.yaml": "defaults: false" });
  expect(await call("touch soft")).toMatchObject(denial("claude", /Rule soft/));
  expect(await call("true")).toEqual({ systemMessage: expect.stringContaining("has changed since it was trusted") });
  await machine.policyc(["trust"]);
});

test.each([".claude/worktrees/w", "../sibling"])(
  "in the worktree %s, the user's `./` and the trust hold",
  async (path) => {
    commitAll(work);
    git(work, "worktree", "add", "-q", path);
    const worktree = join(work, path);
    expect(await call("touch mine/a", worktree)).toEqual(denial("claude", /Rule mine/));
    expect(await call(`touch ${work}/mine/a`, worktree)).toEqual(denial("claude", /Rule mine/));
    expect(await call("touch soft", worktree)).toBeUndefined();
  },
);

test("a folder that only claims to be a worktree is not covered", async () => {
  machine.write({ "other/.git": `gitdir: ${work}/.git/worktrees/w\n` });
  expect(await call("touch mine/a", join(machine.root, "other"))).toBeUndefined();
});

test("a user's layer whose link has lost its folder denies, and names the link", async () => {
  const layer = join(home, ".policyc/policy");
  renameSync(layer, `${layer}-moved`);
  symlinkSync("policy-old", layer);
  expect(await call("true")).toEqual(denial("claude", /\.policyc\/policy is a link to policy-old/));
});

test.each([
  ["2", "sha1"],
  ["3", "sha1"],
  ["4", "sha1"],
  ["2", "sha256"],
])("a tree meets a tracked layer that no search finds, by an index of version %s with %s", (version, hash) => {
  const name = `repository-${version}-${hash}`;
  const root = join(machine.root, name);
  machine.write({
    [`${name}/apps/.hidden/${"a".repeat(200)}`]: "",
    [`${name}/apps/.hidden/é/.policyc/p.yaml`]: policy([writeRule("db", "block", "./db/**")]),
    [`${name}/added`]: "",
  });
  git(root, "init", "-q", `--object-format=${hash}`);
  git(root, "add", "apps");
  if (version !== "2") git(root, "add", "--intent-to-add", "added");
  git(root, "update-index", "--index-version", version);
  const session = new SessionStacks(root, { home: join(root, "home"), userHome: machine.home });
  const met = (path) =>
    session.reached([{ path: join(root, path), use: "reads", tree: true }], session.running([])).map((it) => it.folder);
  expect(met("apps")).toEqual([join(root, "apps/.hidden/é")]);
  expect(met("libs")).toEqual([]);
});
