import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { install } from "../project/installed.js";
import { CLI, ROOT, run, scratch, writeFiles } from "../support/cli.js";
import { policycInProcess } from "../support/in-process.js";
import { findProgram } from "../support/programs.js";
import { expand, runSteps } from "./steps.js";
import { commit, forcePush, git, jsonLines, repository } from "./support.js";

const text = (name) => readFileSync(join(ROOT, name), "utf8");
const ACTION = parse(text("action.yml"));
const WORKFLOW = text("workbench/init/templates/workflow.yml");

const LOCAL_DEPENDENCY = '{ "dependencies": { "policyc": "file:../policyc-0.1.0.tgz" } }';
const FILE = ".policyc/git.yaml";
const WEAKENED = forcePush({ flags: "[[--force, -f], [--no-verify]]" }).replace("--force origin", "-f --no-verify");
const ANNOTATION = /^::warning file=\.policyc\/git\.yaml,line=9,.*title=rule-softened::force-push/m;
const NOW_PASSES = /### Newly let through.*- `git push --force origin`: block → \*\*allow\*\*/s;

/** The checkout that GitHub makes for a pull request: its merge with the base, and little history. */
async function pullRequest(before, after, depth = 1) {
  const origin = await repository(before);
  const base = await git(origin, "rev-parse", "HEAD");
  await git(origin, "switch", "--create", "change");
  await commit(origin, after);
  await git(origin, "switch", "--create", "merge", "main");
  await git(origin, "merge", "--no-ff", "--no-edit", "change");
  const cwd = scratch();
  await git(cwd, "clone", `--depth=${depth}`, `file://${origin}`, ".");
  return { cwd, github: { event: { pull_request: { number: 7, base: { sha: base } } } } };
}

function runAction({ cwd, github }, given = {}) {
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, expand(input.default, { github })]);
  const inputs = { ...Object.fromEntries(defaults), ...given };
  return runSteps(ACTION.runs.steps, { cwd, context: { github, inputs } });
}

function program(folder, name, script) {
  writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, name), 0o755);
  return folder;
}

describe("the action", () => {
  test("annotates the line that weakens a rule, and names a command that now passes", async () => {
    const { failed, log, summary } = await runAction(await pullRequest({ [FILE]: forcePush() }, { [FILE]: WEAKENED }));
    expect(log).toMatch(ANNOTATION);
    expect(summary).toMatch(NOW_PASSES);
    expect(failed).toEqual(["Lint the rules"]);
  });

  test("takes each input as data", async () => {
    const [rules, corpus] = ["my rules/$(touch ran).yaml", "my calls.jsonl"];
    const request = await pullRequest(
      { [`app/${rules}`]: forcePush(), [`app/${corpus}`]: jsonLines({ command: "git push -f fork" }) },
      { [`app/${rules}`]: WEAKENED },
    );
    const inputs = { paths: `${rules}\n\n`, corpus, base: "origin/main", strict: "false", "working-directory": "app" };
    const { failed, log, summary } = await runAction(request, inputs);
    expect(failed, log).toEqual([]);
    expect(log).toContain(`::warning file=app/${rules},line=9`);
    expect(summary).toContain("`git push -f fork`");
    expect(existsSync(join(request.cwd, "app/ran"))).toBe(false);
  });

  test.each([
    ["only lints without a base", "", [], "No problems"],
    ["fails on a base that is not there", "nowhere", ["Find the base"], "::error::The base cannot be fetched"],
  ])("%s", async (_, base, failed, words) => {
    const result = await runAction(await pullRequest({}, { [FILE]: forcePush() }), { base });
    expect(result).toEqual({
      failed,
      log: expect.stringContaining(words),
      summary: expect.not.stringContaining("diff"),
    });
  });

  test.each([
    ["exit 0", /--method POST repos\/team\/app\/issues\/7\/comments --field body=@report\.md/],
    ["echo 41; echo 42", /--method PATCH repos\/team\/app\/issues\/comments\/42 /],
    ["exit 1", /^::warning::The comment was not posted/m],
  ])("keeps one comment, when the search for it does `%s`", async (search, expected) => {
    const bin = program(scratch(), "gh", `case "$*" in *--paginate*) ${search} ;; *) echo "$@" ;; esac`);
    const steps = { diff: { outputs: { report: "report.md" } } };
    const context = { inputs: { comment: "true" }, github: { event: { pull_request: { number: 7 } } }, steps };
    const { failed, log } = await runSteps(ACTION.runs.steps.slice(-1), { cwd: bin, path: [bin], context });
    expect([failed, log]).toEqual([[], expect.stringMatching(expected)]);
  });
});

describe("the workflow that init writes", () => {
  const { steps } = parse(WORKFLOW).jobs.rules;
  const depth = steps[0].with["fetch-depth"];

  test("reviews a pull request with the project's own policyc", async () => {
    const { cwd } = await pullRequest({ [FILE]: forcePush() }, { [FILE]: WEAKENED }, depth);
    program(cwd, "node_modules/.bin/policyc", `exec node "${CLI}" "$@"`);
    expect(await runSteps(steps, { cwd })).toEqual({
      failed: ["Lint the rules"],
      log: expect.stringMatching(ANNOTATION),
      summary: expect.stringMatching(NOW_PASSES),
    });
  });

  test.each([
    ["no package.json", {}],
    ["pnpm", { "package.json": LOCAL_DEPENDENCY, "pnpm-lock.yaml": "" }],
    ["yarn", { "package.json": LOCAL_DEPENDENCY, "yarn.lock": "" }],
    ["npm", { "package.json": LOCAL_DEPENDENCY, "package-lock.json": "{}" }],
  ])("reviews a project with %s by the copy that init made", async (_, files) => {
    const project = await repository({ ...files, [FILE]: forcePush(), ".gitignore": "*.tgz\n*.tar.gz\n" });
    await policycInProcess(["init"], { cwd: project });
    await commit(project, {});
    await commit(project, { [FILE]: WEAKENED });
    const cwd = scratch();
    await git(cwd, "clone", `--depth=${depth}`, `file://${project}`, ".");
    // The registry is out of reach here, so this npm links to an install of the same tarball.
    const cli = await install(join(cwd, ".github/policyc/policyc.tar.gz"), scratch());
    const link = `[ -f "$5" ] && mkdir -p "$3/node_modules/.bin" && ln -s "${cli}" "$3/node_modules/.bin/policyc"`;
    expect(await runSteps(steps, { cwd, path: [program(scratch(), "npm", link)] })).toEqual({
      failed: ["Lint the rules"],
      log: expect.stringMatching(ANNOTATION),
      summary: expect.stringMatching(NOW_PASSES),
    });
  });

  test("installs the package that the variable names", async () => {
    const manifest = { name: "policyc", version: "0.0.0", bin: "cli.sh" };
    const source = program(scratch({ "package.json": JSON.stringify(manifest) }), "cli.sh", 'echo "stand-in $1"');
    const result = await runSteps(steps, { cwd: scratch(), context: { vars: { POLICYC_PACKAGE: source } } });
    expect(result).toMatchObject({ failed: [], summary: "stand-in diff\n" });
  });

  test("stops where policyc is not installed, and fetches nothing by its name", async () => {
    const { failed, log } = await runSteps(steps, { cwd: scratch() });
    expect([failed, log]).toEqual([["Install policyc"], expect.stringContaining("::error::policyc is not installed")]);
  });
});

const actionlint = findProgram("actionlint");

test.skipIf(!actionlint)(
  "the workflows and the action's steps pass actionlint (skipped without it on PATH)",
  async () => {
    const documented = Array.from(text("docs/ci.md").matchAll(/```yaml\n(name:.*?)```/gs), ([, yaml]) => yaml);
    const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: "string" }]));
    const job = { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps };
    const workflows = [
      WORKFLOW,
      ...documented.map((yaml) => yaml.replace(/OWNER\/policyc@\S+/, "./")),
      stringify({ on: { workflow_call: { inputs } }, jobs: { job } }),
    ];
    const files = Object.fromEntries(workflows.map((yaml, index) => [`.github/workflows/${index}.yml`, yaml]));
    const cwd = await repository({ ...files, "action.yml": text("action.yml") });
    expect(documented).not.toEqual([]);
    expect(await run(actionlint, [], { cwd })).toEqual({ status: 0, stdout: "", stderr: "" });
  },
);

test.each(parse(text(".pre-commit-hooks.yaml")))("the pre-commit hook $id fails on a fault", async (hook) => {
  const [script, ...args] = [...hook.entry.split(" "), ...(hook.args ?? [])];
  const cwd = scratch({ [FILE]: forcePush() });
  if (args.includes("--check")) await policycInProcess(["build"], { cwd });
  expect([FILE, "src/a.yaml"].map((file) => new RegExp(hook.files).test(file))).toEqual([true, false]);
  expect((await run(join(ROOT, script), args, { cwd })).status).toBe(0);
  writeFiles(cwd, { [FILE]: forcePush({ flags: "[--mirror]" }) });
  expect((await run(join(ROOT, script), args, { cwd })).status).toBe(1);
});

test("the docs list the action's inputs", async () => {
  const rows = Object.entries(ACTION.inputs).map(([name, { description, default: value }]) => {
    return `| \`${name}\` | ${/^[\w.]+$/.test(value) ? `\`${value}\`` : ""} | ${description} |\n`;
  });
  const table = `<!-- inputs -->\n| input | default | meaning |\n|---|---|---|\n${rows.join("")}<!-- /inputs -->`;
  const page = text("docs/ci.md").replace(/<!-- inputs -->.*<!-- \/inputs -->/s, () => table);
  await expect(page).toMatchFileSnapshot("../../docs/ci.md");
});

test.each([
  ["builds once", 0, [0, 0], "ci\n"],
  ["leaves no half-made build", 1, [2, 2], "ci\nci\n"],
])("the script that runs a clone %s", async (_, npmStatus, statuses, calls) => {
  const clone = scratch({ "scripts/from-source.sh": text("scripts/from-source.sh") });
  const bin = program(scratch(), "npm", `echo "$1" >> calls; mkdir dist; touch dist/cli.js; exit ${npmStatus}`);
  const start = () =>
    run("sh", [join(clone, "scripts/from-source.sh")], { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect([(await start()).status, (await start()).status]).toEqual(statuses);
  expect(readFileSync(join(clone, "calls"), "utf8")).toBe(calls);
});
