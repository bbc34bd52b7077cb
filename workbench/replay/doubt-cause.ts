import { PLACEHOLDER_CWD, PLACEHOLDER_HOME } from "../../grammar/effects/paths.js";
import type { Doubt, ExecEffect } from "../../grammar/effects/types.js";
import { analyze } from "../../grammar/index.js";

/** Stands for a program when the doubt is in the shell's syntax, or in a program's name. */
const NO_PROGRAM = "(shell)";

const lengthOf = ({ span: [start, end] = [0, 0] }: ExecEffect): number => end - start;

/** The innermost call that holds the doubt. */
export function programBehind({ span: [start, end], reason }: Doubt, calls: readonly ExecEffect[]): string {
  if (reason === "syntax" || reason === "limit") return NO_PROGRAM;
  const around = calls
    .filter(({ span }) => span && span[0] <= start && end <= span[1])
    .sort((a, b) => lengthOf(a) - lengthOf(b));
  const [innermost] = around;
  if (innermost === undefined) return NO_PROGRAM;
  const outer = around.findIndex((call) => lengthOf(call) > lengthOf(innermost));
  const holder = outer > 1 ? around[outer] : undefined;
  if (holder) return programWithin(holder, reason);
  return innermost.program.includes("*") ? NO_PROGRAM : innermost.program;
}

/** The calls in nested shell text all share its span, so the text is read again by itself. */
function programWithin({ program, argv }: ExecEffect, reason: Doubt["reason"]): string {
  const { doubts, effects } = analyze(argv.at(-1) ?? "", { cwd: PLACEHOLDER_CWD, home: PLACEHOLDER_HOME });
  const doubt = doubts.find((found) => found.reason === reason);
  return doubt ? programBehind(doubt, effects.exec) : program;
}
