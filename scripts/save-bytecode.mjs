// Runs the commands that users wait for, in one process, so that the bytecode of what they use is saved at its end.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const POLICY = String.raw`rules:
  - { id: a, action: ask, paths: ["~/.a/**"], examples: { match: [cat ~/.a/b], pass: [ls] } }
  - { id: b, action: ask, hosts: ["*.b.example"], examples: { match: ["curl https://a.b.example"] } }
  - id: c
    action: block
    commands: [{ program: git, args: [push], flags: [[-f]] }]
    examples:
      match: [git push -f]
  - { id: d, action: warn, fields: [exec], patterns: ['d\s+e'], examples: { match: [d e] } }
`;
const CHECK = ["check", "--rules", "p.yaml", "cd src && rm -rf out | tee log"];
const COMMANDS = [["lint", "p.yaml"], ["build", "p.yaml", "--out", "out"], CHECK, CHECK, ["check", "ls"]];

/** If it fails, as with broken default rules, the commands only start more slowly. */
export function saveBytecode() {
  const folder = mkdtempSync(join(tmpdir(), "policyc-build-"));
  writeFileSync(join(folder, "p.yaml"), POLICY);
  const program = `const { run } = await import(${JSON.stringify(new URL("../dist/cli.js", import.meta.url))});
    for (const args of ${JSON.stringify(COMMANDS)}) await run(["", "", ...args]);`;
  writeFileSync(join(folder, "run.mjs"), program);
  const env = { HOME: folder, POLICYC_HOME: join(folder, "home"), POLICYC_SAVE_BYTECODE: "1" };
  spawnSync(process.execPath, [join(folder, "run.mjs"), "--version"], { cwd: folder, env, stdio: "ignore" });
  rmSync(folder, { recursive: true, force: true });
}
