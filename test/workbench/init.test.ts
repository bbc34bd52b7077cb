import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scratch } from "../support/cli.js";
import { policycInProcess } from "../support/in-process.js";
import { repository } from "./support.js";

const WORKFLOW = ".github/workflows/policyc.yml";
const COPY = ".github/policyc/policyc.tar.gz";
const lockedTo = (resolved) => ({
  "package-lock.json": JSON.stringify({ packages: { "node_modules/policyc": { resolved } } }),
});

test("the starter policy fits the schema that it names, lints clean, and does what init says to try", async () => {
  const cwd = scratch();
  const { stdout } = await policycInProcess(["init"], { cwd });
  const policy = readFileSync(join(cwd, ".policyc/policy.yaml"), "utf8");
  const [, schema] = /^# yaml-language-server: \$schema=(.+)/.exec(policy);
  const validate = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(cwd, ".policyc", schema), "utf8")));
  expect(validate(parse(policy))).toBe(true);
  expect(validate(parse(policy.replace("action: ask", "action: asks")))).toBe(false);
  expect(await policycInProcess(["lint", "--strict"], { cwd })).toMatchObject({ status: 0, stdout: "No problems.\n" });
  const [, command] = /policyc check '(.+?)'/.exec(stdout);
  expect((await policycInProcess(["check", command], { cwd })).stdout).toMatch(/^ask\n.*ci-workflow-change/s);
});

test("it overwrites nothing, and adds no starter beside other rules", async () => {
  const files = { ".policyc/mine.yaml": "rules: []", [WORKFLOW]: "mine" };
  const cwd = scratch(files);
  await policycInProcess(["init"], { cwd });
  const again = await policycInProcess(["init"], { cwd });
  expect(again).toMatchObject({ status: 0, stdout: expect.not.stringContaining("created") });
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
  expect(existsSync(join(cwd, ".policyc/policy.yaml"))).toBe(false);
});

test("it does not write through a dangling link", async () => {
  const cwd = scratch({ ".github/workflows/other.yml": "" });
  symlinkSync(join(cwd, "elsewhere"), join(cwd, WORKFLOW));
  expect((await policycInProcess(["init"], { cwd })).stdout).toContain(`kept     ${WORKFLOW}`);
  expect(existsSync(join(cwd, "elsewhere"))).toBe(false);
});

test("it takes a folder, and can leave out the workflow", async () => {
  const cwd = scratch();
  await policycInProcess(["init", "my app", "--no-workflow"], { cwd });
  expect([".policyc/policy.yaml", ".github"].map((name) => existsSync(join(cwd, "my app", name)))).toEqual([
    true,
    false,
  ]);
});

test("in a subfolder, it puts the workflow where GitHub reads it", async () => {
  const root = await repository({ "apps/api/a": "" });
  await policycInProcess(["init"], { cwd: join(root, "apps/api") });
  const names = ["apps/api/.policyc/policy.yaml", WORKFLOW, COPY, "apps/api/.github"];
  expect(names.map((name) => existsSync(join(root, name)))).toEqual([true, true, true, false]);
});

test.each([
  [{}, `commit ${COPY}`, true],
  [lockedTo("file:../policyc-0.1.0.tgz"), `commit ${COPY}`, true],
  [lockedTo("git+ssh://git@git.test/policyc.git#0a1b"), COPY, false],
  [{ [WORKFLOW]: "mine" }, COPY, false],
  [{ [COPY]: "older" }, "is not this policyc", true],
  [{ "rules/a.yaml": "" }, "not rules/", true],
])("with %j, a note on %s is %s", async (files, words, isGiven) => {
  expect((await policycInProcess(["init"], { cwd: scratch(files) })).stdout.includes(words)).toBe(isGiven);
});

test("it refuses the home folder, and says what is in its way", async () => {
  const home = scratch();
  expect(await policycInProcess(["init"], { cwd: home, home })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("own folder"),
  });
  const { status, stderr } = await policycInProcess(["init"], { cwd: scratch({ ".policyc": "a file" }) });
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot write .policyc/policy.yaml")]);
});
