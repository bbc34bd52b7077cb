import type { Pattern } from "../../runtime/engine/compiled.js";
import { plainForm } from "./plain-form.js";
import { samplesOf } from "./samples.js";
import { stalls } from "./stalls.js";

/** Well within what a command may be. A linear regex gets through it in a millisecond. */
const ATTACK_LENGTH = 100_000;
const STALL_MS = 100;
const MOST_TRIES = 40;

/** The beginnings of a text that end with a word or its space. */
const beginningsOf = (text: string): string[] =>
  Array.from(text.matchAll(/\S+\s*/g), (word) => text.slice(0, word.index + word[0].length));

/** The usual cause of polynomial time is a match that starts again and again and never ends. This tries just that. */
export function repeatAttack(pattern: Pattern): string | undefined {
  const { source, flags } = plainForm(pattern);
  const regex = new RegExp(source, flags);
  const pumps = [...new Set(samplesOf(pattern).flatMap(beginningsOf))].slice(0, MOST_TRIES);
  const roundsOf = (pump: string): number => Math.ceil(ATTACK_LENGTH / pump.length);
  const pump = pumps.find((text) => stalls(regex, text.repeat(roundsOf(text)), STALL_MS));
  return pump && `${JSON.stringify(pump)}.repeat(${roundsOf(pump)})`;
}
