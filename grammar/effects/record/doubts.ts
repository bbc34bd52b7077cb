import type { Hint } from "../inspection.js";
import { display, isKnown, UNKNOWN, withoutGlobs } from "../marks.js";
import type { Field, Shell } from "../state/shell.js";
import { currentDirectory } from "../state/variables.js";
import type { DoubtReason, EffectField } from "../types.js";

/** Passes an expanded word on to the fallback, which cannot work out values by itself. */
export function hint(shell: Shell, field: Field, kind: Hint["kind"], by: string, call?: number): void {
  if (field.text === UNKNOWN || field.text === "") return;
  const directory = currentDirectory(shell);
  const directories = isKnown(directory) ? [display(directory)] : [];
  const remote = shell.remote || undefined;
  shell.record.hint({ text: withoutGlobs(field.text), span: field.span, directories, kind, by, call, remote });
}

export function doubtAbout(
  shell: Shell,
  field: Field,
  reason: DoubtReason,
  fields: readonly EffectField[],
  by: string,
): void {
  if (fields.length === 0) return;
  // zsh hands `$FLAGS` over as one word, which the program refuses.
  if (shell.isSecondReading && (reason === "unknown-flag" || reason === "unknown-program") && /^$|\s/.test(field.text))
    return;
  shell.record.doubt(reason, fields, field.span);
  hint(shell, field, reason === "inline-code" ? "code" : "value", by);
}
