// The linter's speed, through the CLI, and what `--fix` does for a real policy.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { manyRules } from "./many-rules.mjs";
import { heading, measure, note, report } from "./measure.mjs";

const CASES = "../shared/cases";
const PRISMOR = join(CASES, "prismor/policy.yaml");
const EDITED_RULES = 9;
const scratch = mkdtempSync(join(tmpdir(), "policyc-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// The first analysis of the Prismor policy takes minutes, so its answers are kept from run to run.
const keptHome = process.env.POLICYC_HOME ?? "node_modules/.cache/policyc-bench";
const { NODE_EXTRA_CA_CERTS, ...inherited } = process.env;

function policyc(args, { home = keptHome, input = "", stderr = "pipe" } = {}) {
  const env = { ...inherited, POLICYC_HOME: home };
  const options = { env, input, encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["pipe", "pipe", stderr] };
  const result = spawnSync(process.execPath, ["dist/cli.js", ...args], options);
  if (result.status !== 0) throw new Error(`policyc ${args.join(" ")} failed:\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

function saved(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function scaling() {
  heading("Many rules");
  const [few, many] = [100, 1000].map((count) => saved(`${count}.yaml`, manyRules(count)));
  const home = join(scratch, "home");
  const lint = (file) => () => policyc(["lint", file], { home });
  const first = (file) => () => policyc(["lint", file], { home: mkdtempSync(join(scratch, "home-")) });
  const cold = measure({ few: first(few), many: first(many) }, { rounds: 1, warmUp: 0 });
  const warm = measure({ few: lint(few), many: lint(many) }, { rounds: 3 });
  note("100 rules; 1,000 rules", `${warm.few.toFixed(0)} ms; ${warm.many.toFixed(0)} ms`);
  report("1,000 rules ÷ 100", warm.many / warm.few, { atMost: 12 });
  report("the same with nothing cached", cold.many / cold.few, { atMost: 12 });
}

/** Rules from all over the file each get one regex changed, into one that the cache has never seen. */
function afterAnEdit(policy) {
  heading("The Prismor policy again, after a one-rule edit");
  const patterns = parse(policy)
    .rules.map((rule) => rule.patterns?.[0])
    .filter((pattern) => pattern && policy.includes(`'${pattern}'`));
  const build = () => policyc(["build", "rules", "--out", join(scratch, "generated")]);
  const lint = (text) => () => policyc(["lint", saved("edited.yaml", text()), "--no-defaults"]);
  const edits = Array.from({ length: EDITED_RULES }, (_, index) => {
    const pattern = patterns[Math.floor((index * patterns.length) / EDITED_RULES)];
    return [index, lint(() => policy.replace(`'${pattern}'`, () => `'${pattern}|edit${Date.now()}'`))];
  });
  const action = lint(() => policy.replace("action: warn", "action: block"));
  const { built, reworded, ...times } = measure(
    { built: build, reworded: action, ...Object.fromEntries(edits) },
    { rounds: 2, warmUp: 0 },
  );
  const ratios = Object.values(times)
    .map((time) => time / built)
    .sort((a, b) => a - b);
  note("each edited regex ÷ build", ratios.map((ratio) => ratio.toFixed(1)).join(", "));
  note("build of rules/", `${built.toFixed(0)} ms`);
  report("an action changed ÷ build", reworded / built, { atMost: 5 });
  report(`a regex changed, median of ${EDITED_RULES} rules ÷ build`, ratios[(EDITED_RULES - 1) / 2], { atMost: 5 });
  report("the slowest of those ÷ build", ratios.at(-1), { atMost: 5 });
}

function fixing(policy) {
  heading("The Prismor policy before and after --fix");
  const read = (set) =>
    readFileSync(join(CASES, `${set}.jsonl`), "utf8")
      .trim()
      .split("\n")
      .map(JSON.parse);
  const verdicts = read("verdicts").map((each) => ({ cwd: "/home/dev/project", home: "/home/dev", ...each }));
  const sets = {
    "agent commands": read("agent"),
    "pass cases": verdicts.filter(({ expect }) => expect === "pass"),
    "stop cases": verdicts.filter(({ expect }) => expect === "stop"),
  };
  const [original, fixed] = [saved("original.yaml", policy), saved("fixed.yaml", policy)];
  note("--fix", policyc(["lint", fixed, "--no-defaults", "--fix"]).trimEnd().split("\n").at(-1));

  for (const [name, cases] of Object.entries(sets)) {
    const input = cases.map(({ command, cwd, home }) => `${JSON.stringify({ command, cwd, home })}\n`).join("");
    const [before, after] = [original, fixed].map((file) =>
      policyc(["check", "--jsonl", "--no-defaults", "--rules", file], { input }).trim().split("\n").map(JSON.parse),
    );
    const compare = (label, holds) => {
      const count = (one, other) => one.filter((verdict, at) => holds(verdict) && !(other && holds(other[at]))).length;
      const change = `${count(before, after)} gone, ${count(after, before)} new`;
      note(`${cases.length} ${name}: ${label}`, `${count(before)} → ${count(after)} (${change})`);
      return count(before, after);
    };
    const gone = compare("stopped", ({ decision }) => decision === "ask" || decision === "block");
    compare("stopped or warned of", ({ decision }) => decision !== "allow");
    if (name === "stop cases") report("stop cases lost", gone, { atMost: 0, unit: "" });
  }
}

scaling();
if (existsSync(PRISMOR)) {
  policyc(["lint", PRISMOR, "--no-defaults"], { stderr: "inherit" });
  afterAnEdit(readFileSync(PRISMOR, "utf8"));
  fixing(readFileSync(PRISMOR, "utf8"));
} else note("the Prismor policy", "skipped: ../shared is absent");
