import type { Verdict } from "../../runtime/engine/types.js";
import { isObject } from "../../runtime/json-fields.js";
import { messageOf } from "../../runtime/user-error.js";
import { type Line, readLines } from "../lines.js";
import { write } from "../terminal/output.js";
import { type Checker, createChecker, type VerdictOptions } from "./checker.js";

const refusal = (error: string): Verdict => ({
  decision: "block",
  findings: [],
  effects: { exec: [], reads: [], writes: [], net_dst: [] },
  flows: [],
  doubts: [],
  error,
});

async function verdictOn(line: Line, { check }: Checker): Promise<Verdict> {
  if ("fault" in line) return refusal(line.fault);
  try {
    const event: unknown = JSON.parse(line.text);
    if (isObject(event)) return await check(event);
    return refusal('an event is a JSON object, such as {"command": "ls"}');
  } catch (error) {
    return refusal(
      error instanceof SyntaxError
        ? `it is not JSON (${error.message}); write one whole event a line`
        : messageOf(error),
    );
  }
}

/** A verdict for each line of standard input that is not blank. Each is written before more input is awaited. */
export async function checkStream(options: VerdictOptions): Promise<void> {
  const checker = await createChecker({ ...options, textOnly: true });
  for await (const lines of readLines(process.stdin)) {
    for (const line of lines) {
      if ("text" in line && line.text.trim() === "") continue;
      const verdict = await verdictOn(line, checker);
      const shown =
        verdict.error === undefined ? verdict : { ...verdict, error: `line ${line.number}: ${verdict.error}` };
      await write(`${JSON.stringify(shown)}\n`);
    }
  }
}
