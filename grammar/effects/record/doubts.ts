import type { Hint } from "../inspection.js";
import { display, isKnown, UNKNOWN, withoutGlobs } from "../marks.js";
import type { Arg, Shell } from "../state/shell.js";
import { currentDirectory } from "../state/variables.js";
import type { DoubtReason, EffectField } from "../types.js";
import { withoutCommentLines } from "./pieces.js";

/** Passes an expanded word on to the fallback, which cannot work out values by itself. */
export function hint(shell: Shell, arg: Arg, kind: Hint["kind"], by: string, call?: number): void {
  if (arg.text === UNKNOWN || arg.text === "") return;
  const directory = currentDirectory(shell);
  const directories = isKnown(directory) ? [display(directory)] : [];
  const remote = shell.remote || undefined;
  const text = withoutGlobs(shell.record.pieceOf(arg) ? withoutCommentLines(arg.text) : arg.text);
  shell.record.hint({ text, span: arg.span, directories, kind, by, call, remote });
}

export function doubtAbout(
  shell: Shell,
  arg: Arg,
  reason: DoubtReason,
  fields: readonly EffectField[],
  by: string,
): void {
  if (fields.length === 0) return;
  // zsh hands `$FLAGS` over as one word, which the program refuses.
  if (shell.isSecondReading && (reason === "unknown-flag" || reason === "unknown-program") && /^$|\s/.test(arg.text))
    return;
  shell.record.doubt(reason, fields, arg.span);
  hint(shell, arg, reason === "inline-code" ? "code" : "value", by);
}
