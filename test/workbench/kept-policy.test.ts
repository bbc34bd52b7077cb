import { readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { policyc, scratch, writeFiles } from "../support/cli.js";

const rule = (action, id = "a") => `rules: [{ id: ${id}, action: ${action}, commands: [{ program: deploy }] }]\n`;

function checker(files) {
  const [cwd, home] = [scratch(files), scratch()];
  const folder = join(home, ".policyc/cache/check");
  const check = async (...args) =>
    JSON.parse((await policyc(["check", "--json", "--no-defaults", ...args, "--", "deploy"], { cwd, home })).stdout)
      .decision;
  return { cwd, check, entry: () => join(folder, readdirSync(folder)[0]) };
}

test("a repeated check uses the kept policy, unless that is damaged or a file has changed", async () => {
  const { cwd, check, entry } = checker({ ".policyc/p.yaml": rule("warn ") });
  expect(await check()).toBe("warn");
  const { ino } = statSync(entry());
  expect(await check()).toBe("warn");
  expect(statSync(entry()).ino).toBe(ino);
  writeFileSync(entry(), readFileSync(entry(), "latin1").replace('"action":"warn"', '"action":"log" '), "latin1");
  expect(await check()).toBe("warn");
  expect(statSync(entry()).ino).not.toBe(ino);
  writeFiles(cwd, { ".policyc/p.yaml": rule("block") });
  expect(await check()).toBe("block");
});

test.each(["team", "team/*.yaml"])("a new file in --rules %s counts at once", async (path) => {
  const { cwd, check } = checker({ "team/a.yaml": rule("warn") });
  expect(await check("--rules", path)).toBe("warn");
  writeFiles(cwd, { "team/b.yaml": rule("block", "b") });
  expect(await check("--rules", path)).toBe("block");
});

test("so does a link that points elsewhere", async () => {
  const { cwd, check } = checker({ "a.yaml": rule("warn"), "b.yaml": rule("block") });
  for (const [target, decision] of Object.entries({ "a.yaml": "warn", "b.yaml": "block" })) {
    rmSync(join(cwd, "p.yaml"), { force: true });
    symlinkSync(target, join(cwd, "p.yaml"));
    expect(await check("--rules", "p.yaml")).toBe(decision);
  }
});
