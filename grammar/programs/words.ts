// Picks words out of a call, for the tables that say what they mean.
import type { Call } from "../effects/inspection.js";
import { isKnown, UNKNOWN } from "../effects/marks.js";

/** The arguments after those of `leading`: `"tool install|run"`, where `*` is any word. Undefined if they are not there. */
export function wordsAfter({ args }: Call, leading = ""): string[] | undefined {
  const wanted = leading.split(" ").filter(Boolean);
  // cargo's `+nightly` is no operand.
  const words = args.filter((word) => !word.startsWith("+"));
  const fits = (names: string, at: number): boolean => {
    const word = words[at];
    return word !== undefined && (names === "*" || !isKnown(word) || names.split("|").includes(word));
  };
  return wanted.every(fits) ? words.slice(wanted.length) : undefined;
}

export const hasFlag = ({ flags }: Call, wanted: readonly string[] = []): boolean =>
  flags.some(({ names }) => names.some((name) => wanted.includes(name)));

/** In the order given. The value of a flag that no model lists is known only if it is attached. */
export const flagValues = ({ flags }: Call, wanted: readonly string[] = []): string[] =>
  flags.flatMap(({ names, value }) => (names.some((name) => wanted.includes(name)) ? (value ?? UNKNOWN) : []));
