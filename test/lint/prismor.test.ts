import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { examine } from "../../compiler/examine.js";
import { compile, lint } from "../../compiler/index.js";
import { givenLayers } from "../../compiler/load/given-layers.js";
import { CostCache } from "../../compiler/regex/cost-cache.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import { scratch } from "../support/cli.js";
import { sharedCases, sharedPath, sharedTest } from "../support/shared.js";
import { usePolicycHome } from "./support.js";

const home = usePolicycHome();

/** Analysing 362 regexes takes minutes, and has no bearing on the fixes. The benchmark does it. */
function skipRegexAnalysis(options) {
  const cache = new CostCache(home);
  const { patterns } = examine(givenLayers(["policy.yaml"], options), [], options).checked;
  for (const { translation } of patterns) cache.set(translation, { growth: "undecided", why: "it was skipped" });
}

const PLACE = { cwd: "/home/dev/project", home: "/home/dev" };

sharedTest("--fix rids the Prismor policy of false alarms, and loses no stop case", async () => {
  const original = readFileSync(sharedPath("cases/prismor/policy.yaml"), "utf8");
  const options = { cwd: scratch({ "policy.yaml": original }), defaults: false };
  const cases = [...sharedCases("verdicts"), ...sharedCases("agent")];
  const flagged = () => {
    const evaluate = createEvaluator(compile("policy.yaml", options).policy);
    const decided = cases.map((each, index) => ({ ...each, index, ...evaluate({ type: "shell", ...PLACE, ...each }) }));
    const stopped = decided.filter(({ decision }) => decision === "ask" || decision === "block");
    const indexes = (isStop) => stopped.filter((each) => (each.expect === "stop") === isStop).map(({ index }) => index);
    return { stops: indexes(true), falseAlarms: indexes(false) };
  };

  skipRegexAnalysis(options);
  const before = flagged();
  await lint("policy.yaml", { ...options, fix: true });
  const after = flagged();
  expect(after.stops).toEqual(expect.arrayContaining(before.stops));
  expect(after.falseAlarms.length).toBeLessThan(before.falseAlarms.length);

  const withoutFields = (text) => text.replace(/fields: \[.*\]/g, "");
  expect(withoutFields(readFileSync(join(options.cwd, "policy.yaml"), "utf8"))).toBe(withoutFields(original));
  expect((await lint("policy.yaml", { ...options, fix: true })).fixed).toEqual([]);
});
