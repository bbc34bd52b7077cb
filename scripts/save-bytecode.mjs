// Runs the commands that users wait for, so that the bytecode of what they use is saved as they end.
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
/** One process each. Its first command picks the file of bytecode, and the later process finds the policy kept. */
const RUNS = [
  [["lint", "p.yaml"], ["build", "p.yaml", "--out", "out"], CHECK],
  [CHECK, ["check", "git status"]],
];

/** If it fails, as with broken default rules, the commands only start more slowly. */
export function saveBytecode() {
  const folder = mkdtempSync(join(tmpdir(), "policyc-build-"));
  const env = { HOME: folder, POLICYC_HOME: join(folder, "home"), POLICYC_SAVE_BYTECODE: "1" };
  writeFileSync(join(folder, "p.yaml"), POLICY);
  for (const [first, ...others] of RUNS) {
    const program = `import { run } from ${JSON.stringify(new URL("../dist/cli.js", import.meta.url))};
      for (const args of ${JSON.stringify(others)}) await run(["", "", ...args]);`;
    writeFileSync(join(folder, "run.mjs"), program);
    spawnSync(process.execPath, ["run.mjs", ...first], { cwd: folder, env, stdio: "ignore" });
  }
  rmSync(folder, { recursive: true, force: true });
}
