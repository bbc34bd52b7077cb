import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { procReader, toolReader } from "../../runtime/agents/processes.js";
import { run } from "../support/cli.js";
import { AGENTS, denial, shellCall } from "./agents.js";
import { useMachine } from "./machine.js";

const machine = useMachine(["gemini"]);
const { root, work, home } = machine;

/** Starts the hook as Gemini does, and prints the decision to its stderr. */
const STAND_IN = `const { LINE, PAYLOAD } = process.env;
const { stdout } = require("node:child_process").spawnSync("bash", ["-c", LINE], { input: PAYLOAD });
console.error("decision=" + JSON.parse(stdout).decision);`;

const hasTerminals = process.platform === "linux" && spawnSync("script", ["--version"]).status === 0;

test.skipIf(!hasTerminals).each([
  ["gemini", "ask"],
  ["gemini -m pro -i 'fix it'", "ask"],
  ["gemini -p 'fix it'", "deny"],
  ["gemini -yp 'fix it'", "deny"],
  ["gemini --prompt=fix", "deny"],
  ["echo 'fix it' | gemini", "deny"],
  ["gemini 'fix it' > /dev/null", "deny"],
  ["CI=true gemini", "deny"],
])("in a terminal, `%s` is told to %s", async (line, decision) => {
  machine.write({ "gemini.cjs": STAND_IN });
  const env = {
    LINE: machine.commandOf("gemini"),
    PAYLOAD: JSON.stringify(shellCall("gemini", work, "touch notes/a")),
  };
  const started = line.replace("gemini", `${process.execPath} ${join(root, "gemini.cjs")}`);
  const { stdout } = await run("script", ["-qec", started, "/dev/null"], { home, cwd: work, env });
  expect(stdout).toContain(`decision=${decision}`);
  expect(machine.logged().at(-1)).toMatchObject({ decision: "ask" });
});

test.skipIf(spawnSync("lsof", ["-v"]).status !== 0)("without /proc, ps and lsof tell of a process", async () => {
  const facts = (await toolReader())(process.pid);
  expect(facts.parent).toBe(process.ppid);
  expect(facts.args[0]).toContain(procReader()?.(process.pid).args[0]?.split(" ")[0] ?? "node");
  expect([facts.stdin, facts.stdout]).toEqual(Array(2).fill(expect.stringMatching(/^n./m)));
});

test.each([
  ["only-here.txt", "old", denial("gemini", /absolute path/)],
  ["@only-here.txt", "old", denial("gemini", /absolute path/)],
  ["vault/only-here.txt", "old", denial("gemini", /no-vault/)],
  ["plain.txt", "old", undefined],
  ["new.txt", "", undefined],
  [join(work, "only-here.txt"), "old", undefined],
])("replace in %s, of %j", async (file_path, old_string, reply) => {
  machine.write({ "work/vault/only-here.txt": "old", "work/plain.txt": "old" });
  const call = AGENTS.gemini.payload(work, "replace", { file_path, old_string, new_string: "new" });
  expect(await machine.reply("gemini", call)).toEqual(reply);
});
