// Given `ask`, a headless Gemini waits for ever. No payload marks such a run, so this makes Gemini's own test.
import type { Caller } from "../../caller.js";
import { agentProcess, procReader, toolReader } from "../processes.js";

const TERMINAL = /\/dev\/(?:pts\/\d+|tty\w*|console)$/m;
const PROMPT_FLAG = /^(?:--prompt(?:=|$)|--p(?:=|$)|-[a-z]*p)/;

export async function isAttended({ env, pid }: Caller): Promise<boolean> {
  if (env.CI === "true" || env.GITHUB_ACTIONS === "true") return false;
  const gemini = agentProcess(procReader() ?? (await toolReader()), pid);
  if (gemini === undefined || gemini.args.some((word) => PROMPT_FLAG.test(word))) return false;
  return TERMINAL.test(gemini.stdin) && TERMINAL.test(gemini.stdout);
}
