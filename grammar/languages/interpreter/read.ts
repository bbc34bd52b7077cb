import { EFFECT_FIELDS, type Span } from "../../effects/types.js";
import type { EffectRecorder } from "../language.js";
import { INTERPRETER } from "./evaluate.js";
import { prints } from "./pure.js";
import { Call, type Dialect, Run } from "./run.js";
import { OverBudget } from "./variables.js";

/** Tells `recorder` what the code does. Where it does not parse or costs too much, what was found stays, with doubt. */
export function readWith(dialect: Dialect, code: string, recorder: EffectRecorder): void {
  const span: Span = [0, code.length];
  try {
    const run = new Run(dialect, recorder, INTERPRETER, code.length);
    const result = INTERPRETER.evaluate(run, dialect.parse(code), run.top);
    if (!run.isPython && recorder.launch.has("-p")) prints(new Call(run, { positional: [result] }, span));
    run.finish(span);
  } catch (error) {
    // A `RangeError` is a stack that deep nesting has filled.
    if (!(error instanceof SyntaxError || error instanceof OverBudget || error instanceof RangeError)) throw error;
    recorder.doubt("inline-code", EFFECT_FIELDS, span);
  }
}
