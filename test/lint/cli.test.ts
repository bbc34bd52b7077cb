import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/cli.js";
import { policycInProcess } from "../support/in-process.js";
import { repository, usePolicycHome } from "./support.js";

const POLICYC_HOME = usePolicycHome();

const lint = (cwd, args = [], env = {}) => policycInProcess(["lint", ...args], { cwd, env: { POLICYC_HOME, ...env } });

const CLEAN = `rules:
  - id: deploy-key
    action: block
    paths: ["~/.deploy/**"]
    examples: { match: [cat ~/.deploy/key] }
`;
const WARNED = CLEAN.replace(/ +examples.*\n/, "");
const BROKEN = CLEAN.replace("action", "acton");

test.each([
  [CLEAN, ["--strict"], 0, "No problems."],
  [WARNED, [], 0, "1 warning."],
  [WARNED, ["--strict"], 1, "1 warning."],
  [BROKEN, [], 1, "1 error."],
  [CLEAN.replace("block", "step_up"), ["--strict"], 0, "1 notice."],
  [`${CLEAN}  - { id: b, patterns: [mkfs] }\n`, [], 0, "2 warnings. --fix can mend 1."],
  [`${CLEAN}  - { id: b, patterns: [mkfs] }\n`, ["--fix"], 0, "Fixed 1 problem. 1 warning."],
])("exit status and summary (%#)", async (policy, args, status, summary) => {
  const result = await lint(scratch({ ".policyc/p.yaml": policy }), args);
  expect([result.status, result.stdout.trimEnd().split("\n").at(-1), result.stderr]).toEqual([status, summary, ""]);
});

test.each([
  [["missing"], /missing: no such file/],
  [["--format", "xml"], /Allowed choices/],
  [["--base", "main"], /needs a git repository/],
])("%j is bad usage", async (args, message) => {
  const result = await lint(scratch({ "rules/p.yaml": CLEAN }), args);
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("the default policy is clean under --strict", async () => {
  expect(await lint(ROOT, ["rules", "--strict"])).toMatchObject({ status: 0, stdout: "No problems.\n" });
});

test("JSON has the keys of the contract", async () => {
  const { stdout } = await lint(scratch({ "rules/p.yaml": WARNED }), ["--format", "json"]);
  const place = { file: "rules/p.yaml", line: 2, column: 9, rule: "deploy-key" };
  expect(JSON.parse(stdout).diagnostics).toMatchObject([
    { code: "no-examples", severity: "warning", ...place, message: "the rule has no `match` example" },
  ]);
});

test("SARIF fits its schema, and has what code scanning requires", async () => {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const validate = addFormats(new Ajv({ unicodeRegExp: false, strict: false })).compile(schema);
  const root = repository({ "team/rules/a b.yaml": `${BROKEN}  - { id: b, action: defer, patterns: [mkfs] }\n` });
  const log = JSON.parse((await lint(join(root, "team"), ["--format", "sarif"])).stdout);
  expect([validate(log), validate.errors]).toEqual([true, null]);

  const [{ tool, results }] = log.runs;
  const text = { text: expect.stringMatching(/\S/) };
  for (const rule of tool.driver.rules) {
    expect(rule).toMatchObject({ shortDescription: text, fullDescription: text, help: text });
  }
  expect(new Set(results.map(({ level }) => level))).toEqual(new Set(["error", "warning", "note"]));
  for (const { ruleId, locations, partialFingerprints } of results) {
    expect(tool.driver.rules.map(({ id }) => id)).toContain(ruleId);
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe("team/rules/a%20b.yaml");
    expect(partialFingerprints).toEqual({ "policycRuleLine/v1": expect.stringMatching(/^\w+:1$/) });
  }
  results[0].level = "info";
  expect(validate(log)).toBe(false);
});

test("a change that weakens a rule is annotated on its line, by its path from the root", async () => {
  const file = "team/.policyc/a,b.yaml";
  const root = repository({ [file]: CLEAN }, { [file]: CLEAN.replace("block", "warn") });
  const { status, stdout } = await lint(join(root, "team"), ["--base", "HEAD", "--format", "github", "--strict"]);
  expect(status).toBe(1);
  expect(stdout.split("\n")[0]).toBe(
    "::warning file=team/.policyc/a%2Cb.yaml,line=3,endLine=3,col=13,endColumn=16,title=rule-softened::" +
      "deploy-key: the rule was softened: the action went from block to warn%0Ahelp: `policyc diff` lists the decisions that change",
  );
});

test("past ten annotations a weakening still gets one, and the job summary has all", async () => {
  const many = Array.from({ length: 12 }, (_, index) => `  - { id: r${index}, paths: [/r${index}] }\n`).join("");
  const policy = CLEAN.replace("rules:\n", `rules:\n${many}`);
  const root = repository({ "rules/p.yaml": policy }, { "rules/p.yaml": policy.replace("block", "warn") });
  const summary = join(scratch(), "summary.md");
  const { stdout } = await lint(root, ["--base", "HEAD", "--format", "github"], { GITHUB_STEP_SUMMARY: summary });
  expect(stdout.match(/(?<=^::warning .*title=)[\w-]+/gm)).toEqual(["rule-softened", ...Array(9).fill("no-examples")]);
  expect(readFileSync(summary, "utf8").match(/^\| warning/gm)).toHaveLength(13);
});

test("a policy's text cannot become a workflow command, markup or a colour", async () => {
  const policy = `${CLEAN}"x\\n::error::planted <img> \\e[31m 100%": 1\n`;
  const summary = join(scratch(), "summary.md");
  const { stdout } = await lint(scratch({ "rules/p.yaml": policy }), ["--format", "github"], {
    GITHUB_STEP_SUMMARY: summary,
  });
  expect(stdout.match(/^\s*::/gm)).toHaveLength(1);
  expect(stdout).toContain("100%25");
  expect(stdout).not.toContain("\x1b");
  expect(readFileSync(summary, "utf8")).not.toContain("<img>");
});

const levelled = (levels) => `${WARNED}settings: { lint: { ${levels} } }\n`;

test.each([
  [levelled("no-examples: error"), [], 1, /1 error/],
  [levelled("no-examples: off"), ["--strict"], 0, /No problems/],
  [levelled("no-examples: off"), ["--level", "no-examples=notice"], 0, /1 notice/],
  [levelled("no-exampels: off"), [], 1, /did you mean `no-examples`/],
  [levelled("rule-removed: off"), [], 1, /cannot set `rule-removed` below warning/],
  [levelled("no-examples: off"), ["--organisation", "org"], 1, /cannot set `no-examples` below warning/],
  [WARNED, ["--level", "bad-regex=off"], 2, /always an error/],
  [WARNED, ["--level", "no-examples"], 2, /must be one of off/],
  [CLEAN.replace('"~/.deploy/**"', "$keys"), [], 1, /unknown-list/],
  [CLEAN.replace('"~/.deploy/**"', "$keys"), ["--organisation", "org", "--strict"], 0, /No problems/],
  [CLEAN, ["--organisation", "nowhere"], 2, /nowhere: no such file/],
])("levels, and the organisation's layer (%#)", async (policy, args, status, said) => {
  const org = `lists: { keys: ["~/.deploy/**"] }\nrules: [{ id: o, paths: [/o] }]\nsettings: { lint: { no-examples: warning } }`;
  const result = await lint(scratch({ ".policyc/p.yaml": policy, "org/o.yaml": org }), args);
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringMatching(said)]);
});

test("--base reads both versions on the organisation's layer", async () => {
  const org = scratch({
    "o.yaml": 'lists: { keys: ["~/.deploy/**"] }\nrules: [{ id: o, action: block, paths: [/o] }]',
  });
  const before = CLEAN.replace('"~/.deploy/**"', "$keys");
  const after = `${before.replace("block", "warn")}  - { id: o, action: warn }\n`;
  const cwd = repository({ ".policyc/p.yaml": before }, { ".policyc/p.yaml": after });
  const { stdout } = await lint(cwd, ["--organisation", org, "--base", "HEAD", "--format", "github"]);
  expect(stdout.match(/(?<=title=rule-softened::)[\w-]+/g)?.sort()).toEqual(["deploy-key", "o"]);
  expect(stdout).not.toContain("unknown-list");
});
