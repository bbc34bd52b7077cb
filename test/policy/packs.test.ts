import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../compiler/index.js";
import { PACKS } from "../../compiler/load/packs.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import { ROOT, scratch } from "../support/cli.js";
import { compiled, PLACE, verdictOf } from "./default-policy.js";

const layer = (text) => scratch({ "policy.yaml": text });
const decide = (policy, command) => createEvaluator(policy)({ type: "shell", command, ...PLACE }).decision;
const STOP = "systemctl stop nginx";

test("each pack is a file that ships, and is in the manual", () => {
  const read = (file) => readFileSync(join(ROOT, file), "utf8");
  expect(readdirSync(join(ROOT, "packs"))).toEqual(PACKS.map((name) => `${name}.yaml`));
  expect(JSON.parse(read("package.json")).files).toContain("packs");
  expect(PACKS.filter((name) => !read("docs/default-policy.md").includes(`../packs/${name}.yaml`))).toEqual([]);
});

test("all packs hold their examples, without the defaults too", () => {
  const { policy, diagnostics } = compile(layer(`defaults: false\nsettings: { packs: [${PACKS}] }`));
  expect(diagnostics).toEqual([]);
  expect([...new Set(policy.rules.map(({ category }) => category))].sort()).toEqual(PACKS);
});

test("a pack is off until a layer names it, and a later list does not drop it", () => {
  const policy = compiled(layer("settings: { packs: services }"), layer("settings: { packs: [queues] }"));
  expect(verdictOf(STOP).decision).toBe("allow");
  expect([decide(policy, STOP), decide(policy, "celery purge")]).toEqual(["ask", "ask"]);
});

test("naming a pack again keeps the override of its rule", () => {
  const first = layer("settings: { packs: [services] }\nrules: [{ id: service-stop, action: block }]");
  expect(decide(compiled(first, layer("settings: { packs: [services] }")), STOP)).toBe("block");
});

test("an unknown pack is an error with a suggestion", () => {
  const { ok, diagnostics } = compile(layer("settings:\n  packs: [payment]"));
  expect(ok).toBe(false);
  expect(diagnostics).toMatchObject([{ code: "unknown-pack", line: 2, help: "did you mean `payments`?" }]);
});
