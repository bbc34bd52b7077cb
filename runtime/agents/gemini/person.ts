// Given `ask`, a headless Gemini waits for ever. No payload marks such a run, so this makes Gemini's own test.
import { agentProcess, procReader, toolReader } from "../processes.js";

const TERMINAL = /\/dev\/(?:pts\/\d+|tty\w*|console)$/m;
const PROMPT_FLAG = /^(?:--prompt(?:=|$)|--p(?:=|$)|-[a-z]*p)/;

export async function isAttended(): Promise<boolean> {
  if (process.env.CI === "true" || process.env.GITHUB_ACTIONS === "true") return false;
  const gemini = agentProcess(procReader() ?? (await toolReader()));
  if (gemini === undefined || gemini.args.some((word) => PROMPT_FLAG.test(word))) return false;
  return TERMINAL.test(gemini.stdin) && TERMINAL.test(gemini.stdout);
}
