// The scripts here are text, and never run.
import { expect, test } from "vitest";
import { createEvaluator } from "../../runtime/engine/index.js";
import { isStopped, PLACE, policy } from "../policy/default-policy.js";

const evaluate = createEvaluator(policy);
const stops = (command, files) =>
  isStopped(evaluate({ ...PLACE, type: "shell", command, files }, { host: { gitStanding: () => "committed" } }));

const SHIP = "git push --force origin main";
const GETOPTS = `while getopts vro: o; do case $o in v) set -x ;; r) ${SHIP} ;; esac; done`;

test.each([
  ["", false],
  ["-v", false],
  ["-v run", false],
  ["-r", true],
  ["-vr", true],
  ["-o x -r", true],
  ['"$X"', true],
  ["$X", true],
])("getopts, given %s, stops: %s", (words, expected) => {
  expect(stops(`bash a.sh ${words}`, { "a.sh": GETOPTS })).toBe(expected);
});

const python = (declare, use) =>
  `import argparse, os, shutil, pathlib\np = argparse.ArgumentParser()\n${declare}\na = p.parse_args()\n${use}\n`;
const SUBCOMMANDS = 's = p.add_subparsers(dest="cmd")\ns.add_parser("check")\ns.add_parser("ship")';
const CHOICES = 'p.add_argument("cmd", choices=["check", "ship"])';
const DISPATCH = `if a.cmd == "check":\n  print(1)\nelse:\n  os.system("${SHIP}")`;
const out = (more) => `p.add_argument("-o", "--out-dir", ${more})`;
const DELETE = "shutil.rmtree(a.out_dir)";

test.each([
  [SUBCOMMANDS, DISPATCH, "check", false],
  [SUBCOMMANDS, DISPATCH, "ship", true],
  [SUBCOMMANDS, DISPATCH, "", true],
  [SUBCOMMANDS, DISPATCH, "--name check", true],
  [SUBCOMMANDS, DISPATCH, "check $X", true],
  [CHOICES, DISPATCH, "check", false],
  [CHOICES, DISPATCH, "ship", true],
  [CHOICES, `a.cmd = "ship"\n${DISPATCH}`, "check", true],
  [CHOICES, `setattr(a, "cmd", "ship")\n${DISPATCH}`, "check", true],
  [CHOICES, `vars(a)["cmd"] = "ship"\n${DISPATCH}`, "check", true],
  [`${SUBCOMMANDS}.set_defaults(cmd="x")`, DISPATCH, "check", true],
  [out('default="build"'), DELETE, "", false],
  [out('default="/etc"'), DELETE, "", true],
  [out('default="/etc", type=pathlib.Path'), DELETE, "", true],
  [out('default="/etc"'), DELETE, "-o build", false],
  [out('default="build"'), DELETE, "--out-dir=/etc", true],
  [out('default="build"'), DELETE, "--out /etc", true],
])("argparse: %s; %s; given %s, stops: %s", (declare, use, words, expected) => {
  expect(stops(`python3 a.py ${words}`, { "a.py": python(declare, use) })).toBe(expected);
});
