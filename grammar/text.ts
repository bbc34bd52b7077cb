// String methods for the code that every command passes through. V8 keeps a string in one of many forms, and
// `text.method()` looks the method up anew on each call once it has met five. Named this way, it is inlined.

/** `at` must lie inside the text: one read past the end would slow all callers for good. */
export const codeAt = (text: string, at: number): number => String.prototype.charCodeAt.call(text, at);

export const contains = (text: string, part: string): boolean => String.prototype.includes.call(text, part);

export const cut = (text: string, start: number, end: number): string => String.prototype.slice.call(text, start, end);

/** `character` is one UTF-16 unit. */
export const beginsWith = (text: string, character: string): boolean =>
  text !== "" && codeAt(text, 0) === codeAt(character, 0);

/** By character code: 1 for each of these ASCII characters. Faster than a regex on text as short as most words are. */
export function characterTable(characters: string): Uint8Array {
  const table = new Uint8Array(128);
  for (const character of characters) table[character.charCodeAt(0)] = 1;
  return table;
}

export const isIn = (table: Uint8Array, code: number): boolean => code < 128 && table[code] !== 0;

const CAPITALS = characterTable("ABCDEFGHIJKLMNOPQRSTUVWXYZ");

export function holdsAny(text: string, table: Uint8Array): boolean {
  for (let at = text.length - 1; at >= 0; at--) if (isIn(table, codeAt(text, at))) return true;
  return false;
}

export const hasCapital = (text: string): boolean => holdsAny(text, CAPITALS);

/** As `matchAll`, which copies the regex on every call. `regex` is global, and never matches nothing. */
export function matchesOf(regex: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) matches.push(match);
  return matches;
}

/** `replace` with a function, for single characters, without leaving compiled code. */
export function replaceCharacters(text: string, replacementOf: (code: number) => string | undefined): string {
  const { length } = text;
  let replaced = "";
  let from = 0;
  for (let at = 0; at < length; at++) {
    const replacement = replacementOf(codeAt(text, at));
    if (replacement === undefined) continue;
    replaced += cut(text, from, at) + replacement;
    from = at + 1;
  }
  return from === 0 ? text : replaced + cut(text, from, length);
}
