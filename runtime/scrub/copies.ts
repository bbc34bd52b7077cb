// Finds where a text spells a known secret, however it is quoted.
import type { Range } from "./source.js";

/** One copy of a secret. It has several ranges where quotes part it, since those must stay. */
export interface Copy {
  secret: string;
  ranges: Range[];
}

const KEY_LENGTH = 3;
/** A shorter secret counts only as a word of its own. */
const MIN_EMBEDDED_LENGTH = 8;
const QUOTING = /["'\\]/g;
const RUN = /(?:[^"'\\]|\\(?!\\{0,8}["']))+/g;

const isQuoting = (char: string | undefined): boolean => char === '"' || char === "'" || char === "\\";

/** It may follow a flag, as in `-pSECRET`, or a written-out line break. */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 8), start);
  return !/\w/.test(text.charAt(end)) && /(?:^|\W|\\[nrt]|(?:^|\W)-[a-zA-Z]{1,5})$/.test(before);
}

/** In order, and apart. One pass finds all the secrets. */
export function copiesOf(secrets: Iterable<string>, text: string): Copy[] {
  const byBare = new Map<string, string>();
  const lengths = new Map<string, Set<number>>();
  for (const secret of secrets) {
    const bare = secret.replace(QUOTING, "");
    if (bare === "") continue;
    byBare.set(bare, secret);
    const key = bare.slice(0, KEY_LENGTH);
    lengths.set(key, (lengths.get(key) ?? new Set()).add(bare.length));
  }
  if (byBare.size === 0) return [];
  const bareText = text.replace(QUOTING, "");
  const places = new Uint32Array(bareText.length);
  for (let at = 0, count = 0; at < text.length; at++) if (!isQuoting(text[at])) places[count++] = at;
  const firsts = new Set([...lengths.keys()].map((key) => key[0]));

  const copies: Copy[] = [];
  for (let at = 0; at < bareText.length; at++) {
    if (!firsts.has(bareText[at])) continue;
    let longest = 0;
    for (let size = 1; size <= KEY_LENGTH; size++) {
      for (const length of lengths.get(bareText.slice(at, at + size)) ?? []) {
        if (length <= longest || at + length > bareText.length || !byBare.has(bareText.slice(at, at + length)))
          continue;
        const end = (places[at + length - 1] ?? 0) + 1;
        if (length >= MIN_EMBEDDED_LENGTH || standsAlone(text, places[at] ?? 0, end)) longest = length;
      }
    }
    if (longest === 0) continue;
    const start = places[at] ?? 0;
    const runs = text.slice(start, (places[at + longest - 1] ?? 0) + 1).matchAll(RUN);
    copies.push({
      secret: byBare.get(bareText.slice(at, at + longest)) ?? "",
      ranges: Array.from(runs, ({ 0: run, index }): Range => [start + index, start + index + run.length]),
    });
    at += longest - 1;
  }
  return copies;
}
