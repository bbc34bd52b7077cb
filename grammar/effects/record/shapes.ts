// A value that is known only by its shape is enough to read by, but not always to change files by.
import { isExact, SOME_FILE, SOME_ID, STAR, UNKNOWN } from "../marks.js";
import { type Arg, withText } from "../state/shell.js";
import type { WriteOp } from "../types.js";

const LISTED = new RegExp(`(?:^\\./)?(?:${STAR}${STAR}/)?${SOME_FILE}`, "g");

/** A listing picks some files, not all that its pattern matches. An id that is empty leaves its folder. */
export function asTargetOf(op: WriteOp, arg: Arg): Arg {
  if (isExact(arg.text) || arg.sources.length === 0) return arg;
  const text = arg.text.replace(LISTED, UNKNOWN);
  return withText(arg, op === "write" ? text : text.replaceAll(SOME_ID, UNKNOWN));
}
