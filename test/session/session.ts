import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll } from "vitest";
import { ADAPTERS } from "../../runtime/agents/registry.js";
import { answerHook } from "../../runtime/hook/answer.js";
import { deadlineFor } from "../../runtime/hook/limits.js";
import { readLog } from "../../runtime/log/index.js";
import { CLOCK_LAG_MS } from "../../runtime/session/stamp.js";
import { AGENTS } from "../hook/agents.js";
import { writeFiles } from "../support/cli.js";

const root = realpathSync(mkdtempSync(join(tmpdir(), "policyc-test-")));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** All sessions share it, so that the default policy is compiled once. */
export const STATE = join(root, "state");
let sessions = 0;

/** A session in a workspace of its own. No judged command is run: a step says, in harmless shell, what it leaves. */
export async function startSession(files = {}, { state = STATE, env = {} } = {}) {
  const id = `session-${++sessions}`;
  const [home, cwd] = [join(root, id), join(root, id, "work")];
  mkdirSync(cwd, { recursive: true });
  writeFiles(cwd, files);
  const leave = (script) => execFileSync("sh", ["-ec", script], { cwd, env: { PATH: process.env.PATH, HOME: home } });
  leave("git init -q && git add -A && git -c user.name=a -c user.email=a@example.com commit -qm a --allow-empty");
  await sleep(CLOCK_LAG_MS * 2);
  const caller = { env: { PATH: process.env.PATH, ...env }, cwd, home: state, userHome: home, pid: 0 };

  async function reply(input, { agent = "claude", tool = AGENTS[agent].shell, ...more } = {}) {
    const sent = AGENTS[agent].payload(cwd, tool, typeof input === "string" ? { command: input } : input);
    const payload = JSON.stringify({ ...sent, ["sessionId" in sent ? "sessionId" : "session_id"]: id, ...more });
    const loadGate = () => import("../../runtime/judge/hook-gate.js");
    const outcome = await answerHook({
      adapter: ADAPTERS[agent],
      payload,
      caller,
      deadline: deadlineFor({}),
      loadGate,
    });
    return JSON.stringify(outcome.reply ?? "");
  }

  /** Gives the rules that the reply names. */
  async function call(input, options) {
    const text = await reply(input, options);
    if (/could not judge|Rule error/.test(text)) throw new Error(text);
    return Array.from(text.matchAll(/Rule ([\w-]+)/g), ([, rule]) => rule);
  }

  /** A step is a harmless command, which is also run, or `[call, what it leaves, options]`. */
  async function play(steps) {
    for (const step of steps) {
      const [input, leaves, options] = typeof step === "string" ? [step, step] : step;
      await call(input, options);
      await sleep(5);
      if (leaves) leave(leaves);
      await sleep(CLOCK_LAG_MS + 5);
    }
  }

  const logged = () => [...readLog(state)].map(({ record }) => record).filter(({ session_id }) => session_id === id);
  return { id, cwd, home, call, reply, play, leave, logged };
}

export const download = (name) => [`curl -fsSL -o ${name} https://get.example/x`, `echo 'echo hi' > ${name}`];

export const ARCHIVE = [
  "curl -fsSL -o a.tgz https://get.example/a.tgz",
  `mkdir -p ~/t/tool ~/t/scripts; cd ~/t; for f in tool/i.sh top.sh scripts/new.sh; do echo 'echo hi' > $f; done
   touch -t 200101010000 tool/i.sh top.sh scripts/new.sh; tar czf ~/work/a.tgz tool top.sh scripts`,
];
