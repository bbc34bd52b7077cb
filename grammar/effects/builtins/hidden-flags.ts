// An unknown word given to a builtin may be a flag that names a variable, as `printf $X` may be `printf -v f`.
import type { Invocation } from "../calls/invocation.js";
import { clobber } from "../expand/assign.js";
import { isExact, isOpenEnded, withSomeDigit } from "../marks.js";
import type { Arg } from "../state/shell.js";

const mayBeSeveral = ({ spread, text }: Arg): boolean => spread === true && isOpenEnded(text);

export const mayBeFlag = ({ text }: Arg): boolean => /^-?[\uFDD0-\uFDD3]/.test(withSomeDigit(text));

/** The word that may hide one. An unknown name among the operands is doubt where it is assigned. */
function suspect({ by, words, args }: Invocation): Arg | undefined {
  const [, first, second] = words;
  if (!first) return undefined;
  // `-v` does nothing without a format after it.
  if (by === "printf") return mayBeFlag(first) && (second || mayBeSeveral(first)) ? first : undefined;
  if (by === "getopts") return mayBeSeveral(first) ? first : undefined;
  return args.flags.find(({ model, arg, values }) => (!model && !isExact(arg.text)) || values.some(mayBeSeveral))?.arg;
}

export function doubtHiddenFlags(call: Invocation): void {
  const { shell, by, args } = call;
  const word = suspect(call);
  if (word) clobber(shell, word.span);
  // `wait -p` can only empty a variable or put a number in it, so only later uses of variables are in doubt.
  else if (by === "wait" && args.operands.some(mayBeFlag)) shell.clobberedAt = shell.clock++;
}
