// Harmless scripts that only touch markers are run by bash. No branch that it takes may have been left out.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyze } from "../../grammar/index.js";
import { scratch } from "../support/cli.js";

const TESTS = [
  ...['[ "$1" = a ]', "[ $1 = a ]", "[ -n $2 ]", '[ ! "$1" ]', "test $# -gt 1", '[ "$v" != b ]', "true", "false"],
  ...["[[ $1 == a* ]]", '[[ ! $1 || $2 != "a*" && $# -eq 2 ]]', "[[ $v == $1 ]]", "! [[ -z $2 ]]", "[ ! = $1 ]"],
];
const STEPS = ["MARK", "MARK", "shift", "v=$1", "v=b", "exit", "return", "break", "set -e", "f b", 'f "$@"', "(exit)"];
const condition = fc.constantFrom(...TESTS);

const { step } = fc.letrec((tie) => {
  const inner = fc.array(tie("step"), { minLength: 1, maxLength: 2 }).map((steps) => steps.join("; "));
  const shaped = (shape) => fc.tuple(condition, inner, inner).map((parts) => shape(...parts));
  return {
    step: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(...STEPS, ...TESTS.slice(0, 2)),
      shaped((test, one, other) => `if ${test}; then ${one}; else ${other}; fi`),
      shaped((test, one, other) => `${test} && { ${one}; } || { ${other}; }`),
      shaped((_, one, other) => `case $1 in a|"") ${one} ;& b*) MARK ;;& *) ${other} ;; esac`),
      shaped((_, one) => `while [ $# -gt 0 ]; do v=$1; shift; ${one}; done`),
      shaped((test, one) => `for v in "$@"; do ${test} || { ${one}; }; done`),
    ),
  };
});

test("every marker that bash makes is found", () => {
  const scripts = fc.sample(fc.array(step, { minLength: 2, maxLength: 4 }), { seed: 15, numRuns: 120 });
  let [made, leftOut] = [0, 0];
  for (const [at, steps] of scripts.entries()) {
    let count = 0;
    const body = `v=a\nf() { [ "$1" = b ] || return; MARK; }\n${steps.join("\n")}\nMARK`;
    const text = body.replaceAll("MARK", () => `: > m${count++}`);
    const words = [[], ["a"], ["b", "a"], ["ab", "b"]][at % 4];
    const cwd = scratch({ s: text });
    spawnSync("bash", ["s", ...words], { cwd, env: { PATH: process.env.PATH } });
    const file = (path) => (path === join(cwd, "s") ? { text } : undefined);
    const found = new Set(
      analyze(["bash s", ...words].join(" "), { cwd, host: { file } }).effects.writes.map(({ path }) => path),
    );
    const markers = readdirSync(cwd).filter((name) => name !== "s");
    expect(
      markers.filter((name) => !found.has(join(cwd, name))),
      `${words}\n${text}`,
    ).toEqual([]);
    made += markers.length;
    leftOut += count - found.size;
  }
  expect(Math.min(made, leftOut)).toBeGreaterThan(100);
});
