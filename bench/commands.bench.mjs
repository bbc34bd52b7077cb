// How long each command makes its user wait, as a multiple of an empty `node`.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { manyRules } from "./many-rules.mjs";
import { heading, measure, note, report } from "./measure.mjs";

const CLI = resolve("dist/cli.js");
const PRISMOR = resolve("../shared/cases/prismor/policy.yaml");
const GOALS = { check: 5, lint: 12, build: 12, diff: 20 };
const COMMANDS = {
  check: ["check", "git status"],
  explain: ["explain", "git status"],
  test: ["test"],
  lint: ["lint"],
  build: ["build", "--out", "out"],
  diff: ["diff", "--base", "HEAD"],
};
const scratch = mkdtempSync(join(tmpdir(), "policyc-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const env = { PATH: process.env.PATH, HOME: scratch };

const node = (cwd, args) => () => {
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
};
writeFileSync(join(scratch, "empty.cjs"), "");
const empty = node(scratch, ["empty.cjs"]);

/** A repository whose policy has one word changed since its commit. */
function project(count) {
  const cwd = join(scratch, `project-${count}`);
  const file = join(cwd, ".policyc/policy.yaml");
  mkdirSync(join(cwd, ".policyc"), { recursive: true });
  writeFileSync(file, manyRules(count));
  for (const args of ["init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm policy"])
    execFileSync("git", args.split(" "), { cwd, env });
  writeFileSync(file, manyRules(count).replace("ask", "block"));
  return Object.fromEntries(Object.entries(COMMANDS).map(([name, args]) => [name, node(cwd, [CLI, ...args])]));
}

const [few, many] = [project(10), project(10_000)];
heading("Ten rules on the defaults ÷ an empty node");
const times = measure({ empty, ...few, manyChecked: many.check }, { rounds: 3 });
for (const name of Object.keys(COMMANDS)) {
  if (name in GOALS) report(name, times[name] / times.empty, { atMost: GOALS[name] });
  else note(name, `${(times[name] / times.empty).toFixed(2)}×`);
}
report("a repeated check, 10,000 rules ÷ ten", times.manyChecked / times.check, { atMost: 2 });

const once = { rounds: 1, warmUp: 0 };
heading("The first lint of the Prismor policy ÷ an empty node");
if (existsSync(PRISMOR)) {
  const { lint } = measure({ lint: node(scratch, [CLI, "lint", PRISMOR, "--no-defaults"]) }, once);
  report("lint", lint / times.empty, { atMost: 400 });
} else note("lint", "skipped: ../shared is absent");

// This takes minutes.
if (process.argv.includes("--large")) {
  for (const [count, commands] of Object.entries({ "1,000": project(1000), "10,000": many })) {
    heading(`${count} rules ÷ an empty node`);
    for (const [name, time] of Object.entries(measure(commands, once)))
      note(name, `${(time / times.empty).toFixed(0)}×`);
  }
}
