// Finds a program that would take its orders from what is typed into the command once it runs.
import { DescribedCall } from "./calls/describe.js";
import { inspectIn } from "./inspect.js";
import type { Call } from "./inspection.js";
import type { Setting } from "./state/shell.js";
import type { ExecEffect } from "./types.js";

/** A plain word to a shell. No language parses it, so as code it is doubt, which leaves a hint. */
const TYPED = "policyc_typed_text@";

/** Database clients' flags: those that run something and end, and those whose query only prepares the session. */
const ONE_SHOT_FLAGS = ["--command", "--execute", "--file", "--list", "--scan"];
const SET_UP_FLAGS = ["--set", "--init-command", "-cmd"];

/** Such a client's model always listens to its input, but the client ends after its own query. */
function endsByItself(call: Call): boolean {
  if (!(call instanceof DescribedCall) || !call.read.model.stdin.some(({ as }) => as === "query")) return false;
  const has = (name: string): boolean => call.read.has(name);
  return ONE_SHOT_FLAGS.some(has) || (has("query") && !SET_UP_FLAGS.some(has));
}

/** Follows the command with a marker on its input, and gives the first call that runs or acts on the marker. */
export function programTypedInto(setting: Setting, command: string): ExecEffect | undefined {
  const fed = `exec <<< ${TYPED} 9<<< ${TYPED}\n${command.replaceAll("/dev/tty", "/dev/fd/9")}`;
  const { effects, calls, hints } = inspectIn(setting, fed);
  const inCode = new Set(hints.filter(({ text }) => text.includes(TYPED)).map(({ span }) => span[0]));
  return effects.exec.find(({ span }, at) => {
    const call = calls[at];
    return call && (inCode.has(span?.[0] ?? -1) || call.line.includes(TYPED)) && !endsByItself(call);
  });
}
