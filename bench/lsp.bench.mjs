// How soon the language server answers an edit.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startEditor } from "../test/lsp/client.mjs";
import { manyRules } from "./many-rules.mjs";
import { heading, note, report } from "./measure.mjs";

const FILE = ".policyc/rules.yaml";
const ROUNDS = 12;
const scratch = mkdtempSync(join(tmpdir(), "policyc-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const [cwd, home] = ["project", "home"].map((name) => join(scratch, name));
mkdirSync(join(cwd, ".git"), { recursive: true });

const editor = await startEditor({ cwd, home });
const found = (code) => editor.diagnostics(FILE, (all) => all.some((each) => each.code === code));
const best = {};

async function time(name, since, work) {
  await work;
  best[name] = Math.min(best[name] ?? Number.POSITIVE_INFINITY, performance.now() - since);
}

// Each edit brings one fault of the quick checks, one of the examples, and one that only lint finds.
for (let round = 0; round < ROUNDS; round++) {
  const faults = [
    `  - { id: broken-${round}, paths: [$missing] }`,
    "  - { id: failing, paths: [/a], examples: { match: [ls] } }",
    "  - { id: untested, paths: [/b] }",
  ];
  const text = `${manyRules(100)}${faults.join("\n")}\n`;
  await time("node", performance.now(), spawnSync(process.execPath, ["-e", ""], { env: {} }));
  const edited = performance.now();
  editor.type(FILE, text);
  await time("quick", edited, found("unknown-list"));
  await time("examples", edited, found("failing-example"));
  await time("all", edited, found("no-examples"));
  const position = { line: 100, character: 6 };
  await time("completion", performance.now(), editor.ask("completion", FILE, { position }));
}
await editor.quit();

const figure = (name) => `${(best[name] / best.node).toFixed(2)}× (${best[name].toFixed(0)} ms)`;
heading(`An edit to 100 rules, as a multiple of an empty node (${best.node.toFixed(0)} ms)`);
report("the first diagnostics", best.quick / best.node, { atMost: 5 });
note("with those of the examples", figure("examples"));
note("with all of lint's", figure("all"));
note("a completion", figure("completion"));
