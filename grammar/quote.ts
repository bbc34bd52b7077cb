/** Text as one shell word, always in quotes, as bash's `${name@Q}` spells it. */
export const shellQuote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** In quotes only where it needs them. Backslashes stand outside the quotes, where fish reads them as sh does. */
export const shellWord = (word: string): string =>
  /^[\w./:@-]+$/.test(word) ? word : word.split("\\").map(shellQuote).join("\\\\");
