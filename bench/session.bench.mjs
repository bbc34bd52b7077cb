// What the machine and session memory cost a call that runs no script and needs no fact: the installed hook, beside the
// same hook built without them. The session is a long one.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import hookBundle from "../scripts/bundles/hook.mjs";
import { heading, measure, note, report } from "./measure.mjs";

const ROUNDS = 40;
const EARLIER_WRITES = 5000;
const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

const shell = (command) => ({ tool_name: "Bash", tool_input: { command } });
const CALLS = {
  "a short command": shell("git status"),
  "a search into a file": shell(`cd src && grep -rn "TODO" . --include='*.ts' | head -20 > todo.txt`),
  "an edit": { tool_name: "Edit", tool_input: { file_path: "src/a.ts", old_string: "a", new_string: "b" } },
};

/** Links and globs are still resolved, as they always were. */
const STAND_INS = {
  "runtime/hook/host.ts": `import { createResolver } from "../host/resolver.js";
    export const callerHost = (workspace, { userHome }) => createResolver({ folders: [workspace, userHome] });`,
  "runtime/session/index.ts": `export class CallMemory {
    onVerdict = () => {}; hostOn = (host) => host; withUsed = (events) => events; withGaps = (verdict) => verdict; keep = (verdict) => verdict; }`,
};
const leaveOut = {
  name: "leave-out",
  setup({ onLoad }) {
    for (const [file, contents] of Object.entries(STAND_INS))
      onLoad({ filter: new RegExp(`${file}$`) }, () => ({ contents }));
  },
};

const root = realpathSync(mkdtempSync(join(tmpdir(), "policyc-bench-")));
const cwd = join(root, "work");

function run(home, words, input = "") {
  const env = { PATH: process.env.PATH, HOME: home };
  const result = spawnSync(words[0], words.slice(1), { cwd, env, input, encoding: "utf8" });
  if (result.status !== 0) throw new Error(`${words.join(" ")} failed: ${result.error ?? result.stderr}`);
  return result.stdout;
}

/** Gives a function from a call to its reply. */
async function install(name, plugins) {
  const [copy, home] = [join(root, name), join(root, `${name}-home`)];
  mkdirSync(home);
  for (const part of ["dist", "rules", "package.json"])
    cpSync(join(PACKAGE, part), join(copy, part), { recursive: true });
  symlinkSync(join(PACKAGE, "node_modules"), join(copy, "node_modules"));
  const options = { ...hookBundle, outdir: join(copy, "dist"), plugins: [...plugins, ...hookBundle.plugins] };
  await build({ ...options, bundle: true, target: "node20", absWorkingDir: PACKAGE });
  run(home, [process.execPath, join(copy, "dist/cli.js"), "hook", "install", "--agent", "claude"]);
  const { hooks } = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8"));
  const payload = (call) => JSON.stringify({ hook_event_name: "PreToolUse", session_id: "bench", cwd, ...call });
  return (call) => run(home, ["/bin/sh", "-c", hooks.PreToolUse[0].hooks[0].command], payload(call));
}

function expectReply(hook, call, isStopped = false) {
  const reply = hook(call);
  if (isStopped ? !reply.includes("downloaded-code") : reply !== "") throw new Error(`a wrong answer: ${reply}`);
}

try {
  mkdirSync(join(cwd, "src"), { recursive: true });
  run(root, ["git", "init", "-q"]);
  const hooks = { whole: await install("whole", []), bare: await install("bare", [leaveOut]) };
  const later = shell("sh i.sh");
  for (const hook of Object.values(hooks)) {
    expectReply(hook, shell("curl -o i.sh https://get.example/i.sh"));
    for (let made = 0; made < EARLIER_WRITES; made += 250) expectReply(hook, shell(`touch src/f${made}-{1..250}.ts`));
  }
  // The two must differ, or the ratio says nothing.
  expectReply(hooks.whole, later, true);
  expectReply(hooks.bare, later);

  heading(`With the machine and session memory ÷ without, after ${EARLIER_WRITES} writes: best of ${ROUNDS}`);
  const timed = (call, isStopped) =>
    measure(
      { whole: () => expectReply(hooks.whole, call, isStopped), bare: () => expectReply(hooks.bare, call) },
      { rounds: ROUNDS },
    );
  for (const [name, call] of Object.entries(CALLS)) {
    const { whole, bare } = timed(call);
    report(`${name} (${whole.toFixed(1)}, ${bare.toFixed(1)} ms)`, whole / bare, { atMost: 1.05 });
  }
  const { whole, bare } = timed(later, true);
  note("a script, which reads the memory", `${(whole / bare).toFixed(2)}×`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
