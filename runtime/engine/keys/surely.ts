import { baseName } from "../../../grammar/effects/paths.js";
import type { EffectField } from "../../../grammar/effects/types.js";
import type { Activity } from "../activity/activity.js";
import { encloses, type Subject } from "../activity/subject.js";
import { dequoted } from "../guesses/words.js";

/** True of a guess from doubt only if each mention of it is the operand of a found effect for which `holds` is true. */
export function isSurely(holds: (found: Subject) => boolean, subject: Subject, activity: Activity): boolean {
  if (subject.guess !== "doubt") return holds(subject);
  if (subject.kind === "call" || !subject.span) return false;
  const name = subject.kind === "path" ? baseName(subject.path) : subject.target.host;
  const { hints } = activity.inspection;
  const { span } = subject;
  // A word that a program only reads is a guessed write too, and is still that program's word.
  const fields: EffectField[] = subject.field === "writes" ? ["writes", "reads"] : [subject.field];
  const owners = fields.flatMap((field) => activity.foundAt(field, span)).filter((found) => encloses(found.span, span));
  if (owners.length === 0 || !owners.every(holds)) return false;
  if (activity.doubtsAt(span).length > 0 || hints.some(({ text }) => text.includes(name))) return false;
  const operands = fields
    .flatMap((field) => activity.found(field))
    .filter((found) => {
      const isSame = found.kind !== "call" && found.typed === (owners[0] as typeof found).typed;
      return isSame && holds(found) && activity.text.slice(...(found.span ?? [0, 0])).includes(name);
    });
  const mentions = dequoted(activity.text).toLowerCase().split(name.toLowerCase()).length - 1;
  return mentions <= new Set(operands.map((operand) => operand.span?.[0])).size;
}
