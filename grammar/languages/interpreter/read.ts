import { EFFECT_FIELDS, type Span } from "../../effects/types.js";
import type { EffectRecorder } from "../language.js";
import { INTERPRETER } from "./evaluate.js";
import { absorb, prints } from "./pure.js";
import { Call, type Dialect, Run } from "./run.js";
import { unknown } from "./values.js";
import { OverBudget } from "./variables.js";

/** The importer may call whatever it names, with any arguments. */
function handOver(run: Run, importer: string, span: Span): void {
  const named = new Set(importer.match(/[\p{L}\p{N}_$]+/gu));
  const values = [...run.top.variables].flatMap(
    ([name, variable]) => (named.has(name) && run.state.get(variable)) || [],
  );
  const own = values.filter(({ kind }) => kind !== "library");
  absorb(new Call(run, { positional: own }, span), unknown(), own, true);
}

/** Tells `recorder` what the code does. Where it does not parse or costs too much, what was found stays, with doubt. */
export function readWith(dialect: Dialect, code: string, recorder: EffectRecorder): void {
  const span: Span = [0, code.length];
  try {
    const run = new Run(dialect, recorder, INTERPRETER, code.length);
    const result = INTERPRETER.evaluate(run, dialect.parse(code), run.top);
    if (!run.isPython && recorder.launch.has("-p")) prints(new Call(run, { positional: [result] }, span));
    if (run.isPython && recorder.importer !== undefined) handOver(run, recorder.importer, span);
    run.finish(span);
  } catch (error) {
    // A `RangeError` is a stack that deep nesting has filled.
    if (!(error instanceof SyntaxError || error instanceof OverBudget || error instanceof RangeError)) throw error;
    recorder.doubt("inline-code", EFFECT_FIELDS, span);
  }
}
