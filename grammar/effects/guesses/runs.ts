import { codeAt } from "../../text.js";
import type { Run, Word } from "./words.js";

/** Cheap, and tells most runs apart. */
function fingerprint(run: Run): number {
  let mixed = 0;
  for (const { text } of run) {
    const { length } = text;
    if (length > 0) mixed = (mixed * 31 + length + (codeAt(text, 0) << 8) + (codeAt(text, length - 1) << 3)) & 0xffffff;
  }
  return mixed;
}

function isSame(one: Run, other: Run): boolean {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at++) {
    const word = one[at] as Word;
    const twin = other[at] as Word;
    if (word.text !== twin.text || word.tie !== twin.tie || word.infix !== twin.infix) return false;
  }
  return true;
}

/** The readings of a command agree on most of its lines. This drops most of the repeats, and nothing else. */
export class KnownRuns {
  private readonly byFingerprint = new Map<number, Run>();

  has(run: Run, key = fingerprint(run)): boolean {
    const known = this.byFingerprint.get(key);
    return known !== undefined && isSame(known, run);
  }

  /** Adds to `kept` the runs that were not met before. */
  addNew(runs: readonly Run[], kept: Run[]): Run[] {
    for (const run of runs) {
      const key = fingerprint(run);
      if (this.has(run, key)) continue;
      this.byFingerprint.set(key, run);
      kept.push(run);
    }
    return kept;
  }
}
