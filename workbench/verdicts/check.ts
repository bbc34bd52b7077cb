import { UserError } from "../../runtime/user-error.js";
import { commandAndOptions } from "./arguments.js";
import type { VerdictOptions } from "./checker.js";
import { createChecker } from "./checker.js";
import { exitCodeOf, formatVerdict, paint, shown } from "./format.js";
import { checkStream } from "./stream.js";

export interface CheckOptions extends VerdictOptions {
  jsonl?: boolean;
}

/** Returns the exit code. */
export async function runCheck(words: readonly string[], given: CheckOptions): Promise<number> {
  if (given.jsonl) {
    if (words.length > 0) throw new UserError("--jsonl reads standard input: policyc check --jsonl < events.jsonl");
    await checkStream(await createChecker(given));
    return 0;
  }
  const [command, options] = commandAndOptions(words, given);
  const verdict = await (await createChecker(options)).check({ command });
  const doubts = verdict.doubts.map(({ reason, text }) => paint.dim(`  in doubt (${reason}): ${shown(text)}`));
  console.log(options.json ? JSON.stringify(verdict) : [formatVerdict(verdict), ...new Set(doubts)].join("\n"));
  return exitCodeOf(verdict);
}
