import { EFFECT_FIELDS, type Span } from "../../effects/types.js";
import { INTERPRETER } from "./evaluate.js";
import { prints } from "./pure.js";
import { Call, type Language, Run } from "./run.js";
import type { System } from "./system.js";
import { OverBudget } from "./variables.js";

/** Tells `system` what the code does. Where it does not parse or costs too much, what was found stays, with doubt. */
export function readWith(language: Language, code: string, system: System, printsResult: boolean): void {
  const span: Span = [0, code.length];
  try {
    const run = new Run(language, system, INTERPRETER, code.length);
    const result = INTERPRETER.evaluate(run, language.parse(code), run.top);
    if (printsResult) prints(new Call(run, { positional: [result] }, span));
    run.finish(span);
  } catch (error) {
    // A `RangeError` is a stack that deep nesting has filled.
    if (!(error instanceof SyntaxError || error instanceof OverBudget || error instanceof RangeError)) throw error;
    system.doubt("inline-code", EFFECT_FIELDS, span);
  }
}
