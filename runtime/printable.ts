const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

/** Users' text as one line that cannot move the cursor, set a colour or reorder what a terminal shows. */
export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (char) => NAMED[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** For a text that was cut, perhaps in the middle of a character. */
export const withEllipsis = (start: string): string => `${start.replace(/[\uD800-\uDBFF]$/, "")}…`;
