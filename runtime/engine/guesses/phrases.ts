import { codeAt } from "../../../grammar/text.js";
import type { Phrase, Word } from "./words.js";

/** Cheap, and tells most phrases apart. */
function fingerprint(phrase: Phrase): number {
  let mixed = 0;
  for (const { text } of phrase) {
    const { length } = text;
    if (length > 0) mixed = (mixed * 31 + length + (codeAt(text, 0) << 8) + (codeAt(text, length - 1) << 3)) & 0xffffff;
  }
  return mixed;
}

function isSame(one: Phrase, other: Phrase): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) {
    const word = one[at] as Word;
    const foundCall = other[at] as Word;
    if (word.text !== foundCall.text || word.joiner !== foundCall.joiner || word.infix !== foundCall.infix)
      return false;
  }
  return true;
}

/** The readings of a command agree on most of its lines. This drops most of the repeats, and nothing else. */
export class KnownPhrases {
  private readonly byFingerprint = new Map<number, Phrase>();

  has(phrase: Phrase, key = fingerprint(phrase)): boolean {
    const known = this.byFingerprint.get(key);
    return known !== undefined && isSame(known, phrase);
  }

  /** Adds to `kept` the phrases that were not met before. */
  addNew(phrases: readonly Phrase[], kept: Phrase[]): Phrase[] {
    for (const phrase of phrases) {
      const key = fingerprint(phrase);
      if (this.has(phrase, key)) continue;
      this.byFingerprint.set(key, phrase);
      kept.push(phrase);
    }
    return kept;
  }
}
