// Picks words out of a call, for the tables that say what they mean.
import { FACT_SOURCES, type FactSwitch } from "../programs/fact-words.js";
import type { Call } from "./inspection.js";
import { isKnown, UNKNOWN } from "./marks.js";

/** The arguments after those of `leading`: `"tool install|run"`, where `*` is any word. Undefined if they are not there. */
export function wordsAfter({ args, names }: Call, leading = ""): string[] | undefined {
  const wanted = leading.split(" ").filter(Boolean);
  // cargo's `+nightly` is no operand.
  const words = args.filter((word) => names[0] !== "cargo" || !word.startsWith("+"));
  const fits = (choices: string, at: number): boolean => {
    const word = words[at];
    return word !== undefined && (choices === "*" || !isKnown(word) || choices.split("|").includes(word));
  };
  return wanted.every(fits) ? words.slice(wanted.length) : undefined;
}

export const hasFlag = ({ flags }: Call, wanted: readonly string[] = []): boolean =>
  flags.some(({ names }) => names.some((name) => wanted.includes(name)));

/** In the order given. The value of a flag that no model lists is known only if it is attached. */
export const flagValues = ({ flags }: Call, wanted: readonly string[] = []): string[] =>
  flags.flatMap(({ names, value }) => (names.some((name) => wanted.includes(name)) ? (value ?? UNKNOWN) : []));

/** The operands after the switch's own words. Undefined if the call is another. */
export const wordsOfSwitch = (call: Call, { program, after }: FactSwitch): string[] | undefined =>
  program.split("|").includes(call.names[0] ?? "") ? wordsAfter(call, after) : undefined;

const SWITCHES = Object.values(FACT_SOURCES).flatMap(({ switches }) => switches.filter(({ unknown }) => !unknown));
const SWITCHING_PROGRAMS = new Set(SWITCHES.flatMap(({ program }) => program.split("|")));

export const switchesFact = (call: Call): boolean =>
  SWITCHING_PROGRAMS.has(call.names[0] ?? "") && SWITCHES.some((each) => wordsOfSwitch(call, each));
