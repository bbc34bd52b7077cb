// Code in another language that a program is given.
import { LANGUAGES } from "../../languages/index.js";
import type { Launch } from "../../languages/language.js";
import { BUILD_FILES } from "../../programs/places.js";
import { hasOnlyKnownSlashes } from "../expand/transforms.js";
import { isKnown, isOpenEnded, UNKNOWN } from "../marks.js";
import { writtenAt } from "../record/contents.js";
import { absolutePath } from "../record/files.js";
import { hide } from "../record/inert.js";
import { countsOnlyIfFound } from "../record/pieces.js";
import { type Arg, argOf } from "../state/shell.js";
import { sourcesOf } from "../state/value.js";
import { EFFECT_FIELDS } from "../types.js";
import { CODE_COST, CodeRecorder } from "./code-recorder.js";
import type { Invocation } from "./invocation.js";

export const flowsAsCode = (call: Invocation, { sources }: Arg): void =>
  call.shell.record.flow(sources, call.effect, "code");

export function runForeignCode(call: Invocation, arg: Arg): void {
  flowsAsCode(call, arg);
  call.doubt(arg, isKnown(arg.text) ? "inline-code" : "dynamic-code");
}

/** A builder runs its build file, so one that the command wrote is code. */
export function runBuildFiles(call: Invocation): void {
  const { shell } = call;
  for (const name of BUILD_FILES) {
    for (const key of writtenAt(shell, absolutePath(shell, name), false)) {
      const written = shell.store.get(key).filter(({ kind, text }) => kind === "text" && text !== UNKNOWN);
      for (const { text, sources } of written) runForeignCode(call, call.madeUp(text, sources));
    }
  }
}

/** Hands code to its language's reader. Several pieces are one script, as with `sed -e a -e b`. */
export function runCode(call: Invocation, role: "code" | "sed" | "awk", pieces: readonly Arg[]): void {
  const [first] = pieces;
  if (!first) return;
  const { args, shell } = call;
  const code = argOf(pieces.map(({ text }) => text).join("\n"), sourcesOf(pieces), first.span);
  const launch: Launch = {
    program: call.by,
    name: call.name,
    operands: args.operands.filter(({ span }) => span !== code.span || args.has("script")),
    has: (name) => args.has(name),
  };
  const name = role === "code" ? args.model.language : role;
  const language = name && LANGUAGES[name];
  if (!language || language.refuses?.(launch)) {
    runForeignCode(call, code);
    return;
  }
  const wasDoubtful = call.doubtful;
  const recorder = new CodeRecorder(call, code, language, launch);
  // An unquoted `*` is the script's own. One from a loop over files stands for a name, which may be anything.
  const mayHoldMore = pieces.some(({ text, spread }) => (spread ? !hasOnlyKnownSlashes(text) : isOpenEnded(text)));
  if (mayHoldMore) recorder.doubt("inline-code", EFFECT_FIELDS);
  // A general language's code is run, whatever it does. A filter that is followed whole only changes text.
  if (role === "code") {
    flowsAsCode(call, code);
    shell.budget.spendOnText(code.text.length * CODE_COST);
  }
  if (code.text !== UNKNOWN) language.read(code, recorder);
  // What cannot be followed in the project's own file passes no data on, as with any opaque program.
  if (countsOnlyIfFound(code.span)) call.doubtful = wasDoubtful;
  recorder.finish();
  if (recorder.doubted === "none") for (const piece of pieces) hide(shell.frame.origin, piece);
}
