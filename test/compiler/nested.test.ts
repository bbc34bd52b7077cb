import { mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commitAll, git } from "../lint/support.js";
import { scratch, writeFiles } from "../support/cli.js";
import { policycInProcess } from "../support/in-process.js";

const writes = (id, paths, more = "") => `{ id: ${id}, action: block, fields: [writes], paths: ${paths}${more} }`;
const ROOT_POLICY = `rules:
  - ${writes("vault", "[./vault/**]", ", floor: true")}
  - ${writes("notes", '["**/notes/**"]')}
`;
const API_POLICY = `rules:
  - ${writes("db", "[./db/**]", ", examples: { match: [touch db/a], pass: [touch ../db/a] }")}
  - { id: publish, action: block, commands: [{ program: npm, args: [publish] }] }
  - { id: notes, enabled: false }
  - { id: vault, enabled: false }
`;
const USER_POLICY = `rules: [${writes("mine", "[./mine/**]")}]`;

function repository(files = {}) {
  const root = scratch({
    "repo/.policyc/p.yaml": ROOT_POLICY,
    "repo/apps/api/.policyc/p.yaml": API_POLICY,
    "repo/apps/web/a": "",
  });
  const [repo, home] = [join(root, "repo"), scratch({ ".policyc/policy/p.yaml": USER_POLICY })];
  writeFiles(repo, files);
  commitAll(repo);
  const run = (folder, ...args) => policycInProcess(args, { cwd: join(repo, folder), home });
  const check = async (folder, command) => {
    const { stdout, stderr } = await run(folder, "check", "--no-defaults", "--json", command);
    return stdout ? JSON.parse(stdout).findings.map(({ rule }) => rule) : stderr;
  };
  return { repo, home, run, check };
}

test.each([
  ["apps/api", "touch ../../vault/a", ["vault"]],
  ["apps/api", "touch vault/a mine/a", []],
  ["apps/api", "touch ../../mine/a", ["mine"]],
  ["apps/api", "touch notes/a", ["notes"]],
  ["apps/api", "touch db/a", ["db"]],
  ["apps/api", "cd ../.. && npm publish", ["publish"]],
  [".", "touch db/a; npm publish", []],
  [".", "touch apps/api/db/a", ["db"]],
  [".", "cd apps && cd api && npm publish", ["publish"]],
  [".", "rm -r apps", ["db"]],
  [".", "rm apps/a*/db/a", ["db"]],
  [".", "frobnicate apps/api/db/a", ["db"]],
  ["apps/web", "touch db/a; npm publish", []],
  ["apps/web", "touch ../api/db/a", ["db"]],
])("in %s, `%s` meets %j", async (folder, command, rules) => {
  expect(await repository().check(folder, command)).toEqual(rules);
});

test("a trusted nested layer weakens all but a floor, and only for calls that run there", async () => {
  const { run, check } = repository();
  await run("apps/api", "trust");
  expect(await check("apps/api", "touch notes/a ../../vault/a")).toEqual(["vault"]);
  expect(await check(".", "touch apps/api/notes/a")).toEqual(["notes"]);
});

test("trust in a nested layer does not let the untrusted root weaken, nor the reverse", async () => {
  const off = "rules: [{ id: mine, enabled: false }]";
  for (const [trusted, other] of [
    ["apps/api", "."],
    [".", "apps/api"],
  ]) {
    const { run, check } = repository({ [`${other}/.policyc/off.yaml`]: off });
    await run(trusted, "trust");
    expect(await check("apps/api", "touch ../../mine/a")).toEqual(["mine"]);
  }
});

test("`./` is its own layer's folder in lists, braces and exceptions, whatever that folder is called", async () => {
  const name = "a [1]{b,c}(*)";
  const { check } = repository({
    ".policyc/l.yaml": `lists: { kept: [./kept] }\nrules: [${writes("kept", "[$kept]")}]`,
    [`${name}/.policyc/p.yaml`]: 'lists: { kept: [$kept, ./kept, "{./x,./y}/**", "!./y/free"] }',
  });
  const found = [];
  for (const path of ["kept", "../kept", "x/a", "y/a", "y/free", "../x/a"])
    found.push(await check(name, `touch ${path}`));
  expect(found).toEqual([["kept"], ["kept"], ["kept"], ["kept"], [], []]);
});

test.each([
  ["a submodule", { "apps/api/.git": "gitdir: ../../.git/modules/api" }],
  ["a nested repository", { "apps/api/.git/HEAD": "" }],
])("%s keeps the rules of the repository around it", async (_, files) => {
  const { repo, check } = repository();
  writeFiles(repo, files);
  expect(await check("apps/api", "touch ../../vault/a db/a mine/a")).toEqual(["mine", "vault", "db"]);
  expect(await check(".", "touch apps/api/db/a")).toEqual(["db"]);
});

test("without git, the outermost .policyc/ is the root", async () => {
  const { repo, check } = repository();
  rmSync(join(repo, ".git"), { recursive: true });
  expect(await check("apps/api", "touch ../../vault/a")).toEqual(["vault"]);
});

test("a folder that is reached through a link keeps the layers above it", async () => {
  const { repo, run } = repository();
  symlinkSync("repo/apps/web", join(repo, "../link"));
  expect((await run("..", "check", "--no-defaults", "--cwd", "link", "touch notes/a")).stdout).toMatch(/^block/);
});

describe.each([".claude/worktrees/w", "../sibling"])("the linked worktree %s", (path) => {
  function withWorktree() {
    const made = repository();
    git(made.repo, "worktree", "add", "-q", path);
    return made;
  }

  test("is covered by each layer's `./`, even once its own copy of the policy is gone", async () => {
    const { repo, check } = withWorktree();
    for (const folder of [".", "apps/api"]) rmSync(join(repo, path, folder, ".policyc"), { recursive: true });
    expect(await check(".", `cd ${path} && touch mine/a vault/a`)).toEqual(["mine", "vault"]);
    expect(await check(".", `touch ${path}/apps/api/db/a`)).toEqual(["db"]);
    expect(await check(".", `touch ${path}/src/a`)).toEqual([]);
  });

  test("shares the trust of its main checkout, for the same bytes", async () => {
    const { repo, run, check } = withWorktree();
    await run("apps/api", "trust");
    expect(await check(`${path}/apps/api`, "touch notes/a")).toEqual([]);
    writeFiles(join(repo, path), { "apps/api/.policyc/more.yaml": "rules: []" });
    expect(await check(`${path}/apps/api`, "touch notes/a")).toEqual(["notes"]);
  });
});

describe("trust", () => {
  const files = { ".policyc/off.yaml": "include: ../pack.yaml", "pack.yaml": "rules: [{ id: mine, enabled: false }]" };
  const storedByVersion1 = (home, repo) =>
    writeFiles(home, { ".policyc/trust.json": JSON.stringify({ version: 1, workspaces: [repo] }) });

  test.each([
    ["an edit", { ".policyc/p.yaml": "defaults: false" }],
    ["a new file", { ".policyc/sub/new.yaml": "rules: []" }],
    ["an edit to an included file", { "pack.yaml": `${files["pack.yaml"]} ` }],
  ])("lapses at %s, says so, and can be given again", async (_, change) => {
    const { repo, run, check } = repository(files);
    await run(".", "trust");
    expect([await check(".", "touch mine/a"), (await run(".", "trust", "--list")).stdout]).toEqual([[], `${repo}\n`]);
    writeFiles(repo, change);
    expect(await run(".", "explain", "--no-defaults", "touch mine/a")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`${repo}/.policyc has changed since it was trusted`),
    });
    expect((await run(".", "trust", "--list")).stdout).toContain("changed since");
    await run(".", "trust");
    expect(await run(".", "check", "--no-defaults", "touch mine/a")).toMatchObject({ status: 0, stderr: "" });
  });

  test("of version 1 is pinned on first use, and outlives a rewrite of the file", async () => {
    const { repo, home, run, check } = repository(files);
    storedByVersion1(home, repo);
    expect(await check(".", "touch mine/a")).toEqual([]);
    writeFiles(repo, { ".policyc/new.yaml": "rules: []" });
    expect(await check(".", "touch mine/a")).toEqual(["mine"]);
    await run("apps/api", "trust");
    expect(await check(".", "touch mine/a")).toEqual(["mine"]);
    rmSync(join(repo, ".policyc/new.yaml"));
    expect(await check(".", "touch mine/a")).toEqual([]);
  });

  test("of version 1, where no pin can be written, holds for files that are older than it", async () => {
    const { repo, home, check } = repository(files);
    storedByVersion1(home, repo);
    writeFiles(home, { ".policyc/trust-pins": "in the way" });
    expect(await check(".", "touch mine/a")).toEqual([]);
    writeFiles(repo, { "pack.yaml": `${files["pack.yaml"]}\n# edited\n` });
    utimesSync(join(repo, "pack.yaml"), 0, Date.now() / 1000 + 60);
    expect(await check(".", "touch mine/a")).toEqual(["mine"]);
  });
});

describe.each([".", "apps", "apps/api"])("from %s", (folder) => {
  test("test, build and docs have both layers", async () => {
    const { repo, run } = repository();
    expect((await run(folder, "test", "--no-defaults")).stdout).toMatch(/^2 of 2 examples passed/);
    await run(folder, "build", "--no-defaults");
    await run(folder, "docs", "--no-defaults", "--out", "site");
    const read = (file) => readFileSync(join(repo, folder, file), "utf8");
    expect(read("generated/matchers/db.js")).toContain("./apps/api/db/**");
    expect(read("generated/matchers/vault.js")).toContain("./vault/**");
    expect(read("site/index.html").match(/id="rule-(?:db|vault)"/g)).toHaveLength(2);
  });

  test("lint --base and diff miss a nested layer that was deleted, and a rule of the root", async () => {
    const { repo, run } = repository({
      ".policyc/k.yaml": `rules: [${writes("keys", "[/keys]", ", examples: { match: [touch /keys] }")}]`,
    });
    rmSync(join(repo, "apps/api/.policyc"), { recursive: true });
    rmSync(join(repo, ".policyc/k.yaml"));
    const flags = ["--no-defaults", "--base", "HEAD", "--format", "json"];
    const linted = JSON.parse((await run(folder, "lint", ...flags)).stdout);
    const removed = linted.diagnostics.filter(({ code }) => code === "rule-removed").map(({ rule }) => rule);
    expect(removed.sort()).toEqual(["db", "keys", "publish"]);
    const { changes } = JSON.parse((await run(folder, "diff", ...flags)).stdout);
    const examples = changes.filter(({ origin }) => origin === "example").map(({ text }) => text);
    expect(examples).toEqual(["touch /keys", "touch db/a  # in apps/api"]);
  });
});

test("the same path in two layers is two places, so neither rule shadows the other", async () => {
  const { run } = repository({ "apps/web/.policyc/p.yaml": `rules: [${writes("own-vault", "[./vault/**]")}]` });
  const { stdout } = await run(".", "lint", "--no-defaults", "--format", "json");
  const codes = JSON.parse(stdout).diagnostics.filter(({ rule }) => rule === "own-vault");
  expect(codes.map(({ code }) => code)).toEqual(["no-examples"]);
});

test("sibling layers do not merge with each other", async () => {
  const { run } = repository({ "apps/web/.policyc/p.yaml": "rules: [{ id: db, action: ask }]" });
  expect((await run(".", "lint", "--no-defaults")).stdout).toMatch(
    /apps\/web\/\.policyc\/p\.yaml:1:\d+ +error +unknown-rule/,
  );
});

test("replay judges each call by the layers of its folder", async () => {
  const { repo, run } = repository();
  const calls = [".", "apps/api"].map((folder) => JSON.stringify({ command: "npm publish", cwd: join(repo, folder) }));
  mkdirSync(join(repo, "log"));
  writeFiles(repo, { "log/calls.jsonl": calls.join("\n") });
  const { decisions } = JSON.parse((await run(".", "replay", "log", "--no-defaults", "--json")).stdout);
  expect(decisions).toMatchObject({ allow: 1, block: 1 });
});
