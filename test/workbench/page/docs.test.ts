import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { policyc, scratch } from "../../support/cli.js";

const POLICY = "rules: [{ id: mine, action: ask, fields: [exec], commands: [{ program: make }] }]";
const ARGS = ["docs", "--out", "site", "--no-defaults"];

test("it writes one file, the same wherever and however often it runs", async () => {
  const [one, other] = [scratch({ "rules/a.yaml": POLICY }), scratch({ "rules/a.yaml": POLICY })];
  for (const cwd of [one, one, other]) expect((await policyc(ARGS, { cwd })).status).toBe(0);
  const page = (cwd) => readFileSync(join(cwd, "site/index.html"), "utf8");
  expect(readdirSync(join(one, "site"))).toEqual(["index.html"]);
  expect(page(one) === page(other)).toBe(true);
});

test("it keeps an index.html that is not its own", async () => {
  const cwd = scratch({ "rules/a.yaml": POLICY, "site/index.html": "mine" });
  expect(await policyc(ARGS, { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("did not generate"),
  });
  expect(readFileSync(join(cwd, "site/index.html"), "utf8")).toBe("mine");
});

test("it writes nothing for a policy that does not load", async () => {
  const cwd = scratch({ "rules/a.yaml": POLICY.replace("ask", "asks") });
  expect(await policyc(ARGS, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining("rules/a.yaml:1") });
  expect(existsSync(join(cwd, "site"))).toBe(false);
});

test.each(["docs", "build"])("%s refuses an empty --out", async (command) => {
  const refused = { status: 2, stderr: expect.stringContaining("Name a folder") };
  expect(await policyc([command, "--out", ""], { cwd: scratch({ "rules/a.yaml": POLICY }) })).toMatchObject(refused);
});
