// What a shell's test gives, where its words settle that.
import { isExact } from "../marks.js";
import type { Outcome, Shell } from "../state/shell.js";

/** Undefined where it may go either way. */
export type Truth = boolean | undefined;

const ON_NUMBERS = new Map<string, (one: number, other: number) => boolean>([
  ["-eq", (one, other) => one === other],
  ["-ne", (one, other) => one !== other],
  ["-lt", (one, other) => one < other],
  ["-le", (one, other) => one <= other],
  ["-gt", (one, other) => one > other],
  ["-ge", (one, other) => one >= other],
]);
const DECIMAL = /^(?:0|-?[1-9]\d{0,14})$/;

/** `words` are those of `test`. */
export function truthOf(words: readonly string[]): Truth {
  if (!words.every(isExact)) return undefined;
  const [first = "", second = "", third = ""] = words;
  if (words.length < 2) return first !== "";
  if (words.length === 2 && (first === "-n" || first === "-z")) return (second === "") === (first === "-z");
  if (words.length === 3 && /^[=!]?=$/.test(second)) return (first === third) === (second !== "!=");
  const compare = words.length === 3 ? ON_NUMBERS.get(second) : undefined;
  if (compare) return DECIMAL.test(first) && DECIMAL.test(third) ? compare(Number(first), Number(third)) : undefined;
  const negated = first === "!" && words.length <= 4 && !/^-[ao]$/.test(second) ? truthOf(words.slice(1)) : undefined;
  return negated === undefined ? undefined : !negated;
}

/** In a script, nothing goes the other way. A redirect may fail, and so may the test with it. */
export function decided(shell: Shell, truth: Truth): Outcome {
  const { origin, tested, command } = shell.frame;
  if (truth === undefined || !origin.piece || !tested || command?.redirects.length) return undefined;
  const [taken, other] = [shell.junction().arrive(), shell.junction()];
  return truth ? { success: taken, failure: other } : { success: other, failure: taken };
}
