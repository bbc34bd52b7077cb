// Make's words, patterns and nesting.

export const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

/** What `%` stands for, if the word fits the pattern. */
export function stemOf(pattern: string, word: string): string | undefined {
  const at = pattern.indexOf("%");
  if (at < 0) return pattern === word ? "" : undefined;
  const end = word.length - (pattern.length - at - 1);
  const fits = end >= at && word.startsWith(pattern.slice(0, at)) && word.endsWith(pattern.slice(at + 1));
  return fits ? word.slice(at, end) : undefined;
}

export const withStem = (pattern: string, stem: string): string => pattern.replace("%", () => stem);

export const substituted = (from: string, to: string, text: string): string =>
  wordsOf(text)
    .map((word) => {
      const stem = stemOf(from, word);
      return stem === undefined ? word : from.includes("%") ? withStem(to, stem) : to;
    })
    .join(" ");

export const folderPart = (word: string): string => word.slice(0, word.lastIndexOf("/") + 1);
export const filePart = (word: string): string => word.slice(word.lastIndexOf("/") + 1);

/** The bracket that closes the one at `open`, or -1. */
export function closerOf(text: string, open: number): number {
  const closer = text[open] === "(" ? ")" : "}";
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === text[open]) depth++;
    else if (text[at] === closer && --depth === 0) return at;
  }
  return -1;
}

/** The first of these characters that is outside every reference, or -1. Commas also skip plain parentheses. */
export function indexOutside(text: string, characters: string, from = 0): number {
  for (let at = from; at < text.length; at++) {
    const character = text.charAt(at);
    if (characters.includes(character)) return at;
    if (character === "$") at++;
    if (character === "$" ? text[at] === "(" || text[at] === "{" : character === "(" && characters === ",") {
      at = closerOf(text, at);
      if (at < 0) break;
    }
  }
  return -1;
}

/** A function's arguments. The last of `count` takes any further commas. */
export function argumentsOf(text: string, count: number): string[] {
  const found: string[] = [];
  let from = 0;
  for (let at = indexOutside(text, ","); at >= 0 && found.length + 1 < count; at = indexOutside(text, ",", from)) {
    found.push(text.slice(from, at));
    from = at + 1;
  }
  return [...found, text.slice(from)];
}
