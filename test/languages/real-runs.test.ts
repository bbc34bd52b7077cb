// Runs generated programs for real, and holds that each file that they touch is an effect, or its field is in doubt.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { programs } from "./programs.js";
import { analysed, node, python } from "./read.js";

const COUNT = Number(process.env.PROGRAMS ?? 300);
const SEED = Number(process.env.SEED ?? 14);

// Each takes programs as JSON, and prints what each one opened or removed. A name with a slash is refused.
const PYTHON_WATCHER = `
import sys, os, json, atexit, pathlib
seen = None
def watch(event, given):
  if seen is None or event not in ("open", "os.remove"): return
  if "/" in str(given[0]): raise RuntimeError(given[0])
  seen.append(["reads" if event == "open" and given[1] == "r" else "writes", str(given[0])])
sys.addaudithook(watch)
runs = []
for code in json.load(sys.stdin):
  seen = []
  exec(code, {})
  atexit._run_exitfuncs()
  runs.append(seen)
print(json.dumps(runs))`;

const NODE_WATCHER = `
const programs = JSON.parse(fs.readFileSync(0, "utf8"));
let seen;
for (const name of ["readFileSync", "writeFileSync", "appendFileSync", "unlinkSync"]) {
  const real = fs[name];
  fs[name] = (file, ...rest) => {
    if (file.includes("/")) throw new Error(file);
    seen.push([name === "readFileSync" ? "reads" : "writes", file]);
    return real(file, ...rest);
  };
}
(async () => {
  const runs = [];
  for (const code of programs) {
    runs.push((seen = []));
    new Function("require", code)(require);
    for (let turn = 0; turn < 4; turn++) await new Promise(setImmediate);
  }
  console.log(JSON.stringify(runs));
})();`;

function watched(program, words, codes) {
  const cwd = mkdtempSync(join(tmpdir(), "policyc-languages-"));
  try {
    const env = { PATH: process.env.PATH, HOME: cwd };
    const { stdout, stderr } = spawnSync(program, words, {
      cwd,
      env,
      input: JSON.stringify(codes),
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    expect(stderr).toBe("");
    return JSON.parse(stdout);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

const asRegex = (glob) => new RegExp(`^${glob.replaceAll(".", "\\.").replaceAll("?", ".").replaceAll("*", ".*")}$`);
const names = ({ path, glob }, file) => (glob ? asRegex(path).test(`/p/${file}`) : path === `/p/${file}`);
const hasPython = spawnSync("python3", ["-V"]).status === 0;

test.for([
  ["python", "python3", ["-c", PYTHON_WATCHER], python],
  ["javascript", process.execPath, ["-e", NODE_WATCHER], node],
])("no file that generated %s touches is missed in silence", ([language, program, words, command], { skip }) => {
  skip(language === "python" && !hasPython, "python3 is not installed");
  const codes = fc.sample(programs(language), { numRuns: COUNT, seed: SEED });
  let followed = 0;
  const misses = watched(program, words, codes).flatMap((touched, at) => {
    const { effects, doubts } = analysed(command(codes[at]));
    if (doubts.length === 0) followed++;
    return touched
      .filter(
        ([field, file]) =>
          !doubts.some(({ fields }) => fields.includes(field)) && !effects[field].some((effect) => names(effect, file)),
      )
      .map(([field, file]) => `${field} ${file} in\n${codes[at]}`);
  });
  expect(misses.slice(0, 2)).toEqual([]);
  // Doubt everywhere would pass the check above.
  expect(followed / COUNT).toBeGreaterThan(0.6);
});
