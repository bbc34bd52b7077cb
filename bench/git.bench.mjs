// What asking git costs the installed hook in a large repository, beside that repository's own `git status`.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { heading, measure, note, report } from "./measure.mjs";

const [FOLDERS, FILES_EACH, ROUNDS] = [500, 100, 10];

const home = realpathSync(mkdtempSync(join(tmpdir(), "policyc-bench-")));
const cwd = join(home, "work");

function run(words, input = "") {
  const result = spawnSync(words[0], words.slice(1), {
    cwd,
    env: { PATH: process.env.PATH, HOME: home },
    input,
    encoding: "utf8",
  });
  if (result.status !== 0) throw new Error(`${words.join(" ")} failed: ${result.error ?? result.stderr}`);
  return result.stdout;
}

function makeRepository() {
  for (let folder = 0; folder < FOLDERS; folder++) {
    mkdirSync(join(cwd, `src/${folder}`), { recursive: true });
    for (let file = 0; file < FILES_EACH; file++) {
      const path = join(cwd, `src/${folder}/${file}.js`);
      writeFileSync(path, `${file}\n`);
      // Git reads a file that is as young as the index, which would slow `git status` and flatter the ratio.
      utimesSync(path, 1, 1);
    }
  }
  run(["git", "init", "-qb", "main"]);
  run(["git", "add", "-A"]);
  run(["git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Start"]);
}

/** Nothing would be lost, so any reply is a wrong one. */
function pass(hook, command) {
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "bench",
    cwd,
    tool_name: "Bash",
    tool_input: { command },
  };
  const reply = run(["/bin/sh", "-c", hook], JSON.stringify(payload));
  if (reply.trim() !== "") throw new Error(`a wrong answer to ${command}: ${reply}`);
}

try {
  makeRepository();
  run([
    process.execPath,
    fileURLToPath(new URL("../dist/cli.js", import.meta.url)),
    "hook",
    "install",
    "--agent",
    "claude",
  ]);
  const hook = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8")).hooks.PreToolUse[0].hooks[0]
    .command;
  const commands = ["git checkout main", "git checkout -- src/1/1.js", "git checkout -- .", "git checkout -f main"];
  const calls = Object.fromEntries(commands.map((command) => [command, () => pass(hook, command)]));
  const best = measure(
    { status: () => run(["git", "status"]), plain: () => pass(hook, "git log"), ...calls },
    { rounds: ROUNDS },
  );
  heading(`${FOLDERS * FILES_EACH} files: the cost beyond a plain call ÷ git status, best of ${ROUNDS}`);
  note("git status, a plain call", `${best.status.toFixed(1)}, ${best.plain.toFixed(1)} ms`);
  for (const command of commands) report(command, (best[command] - best.plain) / best.status, { atMost: 1.5 });
} finally {
  rmSync(home, { recursive: true, force: true });
}
