// Where zsh cuts text into tokens otherwise than bash. Its other forms of syntax do not parse, and so are doubt.
import { NO_MATCH, type Scan } from "./scan.js";

const NUMBER_RANGE = /<\d*-\d*>/y;
const TAKES_PATTERNS = new Set(["argument", "array", "declaration"]);
const OWN_SYNTAX = /[>&]!|<\d*-\d*>|\d\d[<>]|\$(?:[=~^+#][=~^\w@*]|\d\d|\{[=~^+(])/;

const OWN_ESCAPE = /\$'(?:[^'\\]|\\[abeEfnrtvxuU0-7\\'"?])*\\[^abeEfnrtvxuU0-7\\'"?]/;

/** The text of `$'…'` as bash would have to spell it: zsh drops a backslash that escapes nothing. */
export const asBashEscapes = (body: string): string =>
  body.replace(/\\(?:C-?(.)|(.))/gs, (whole, control?: string, other = "") =>
    control !== undefined ? `\\c${control}` : /[abeEfnrtvxuU0-7\\]/.test(other) ? whole : other,
  );

/** `$=x`, `$#list`, `$10` */
export const ZSH_VARIABLE = /\$(?:[=~^]*[#+]?[A-Za-z_]\w*|[=~^]+[@*]|#[@*]|[=~^]*\d+)/y;
/** What may stand before the name in `${…}`. */
export const ZSH_PARAMETER_FLAGS = /(?:\([^()\\$`{}'"]*\))?[=~^]*\+?/y;

/** Whether text that bash parses may hold other tokens for zsh. */
export const mayHoldZshSyntax = (text: string): boolean =>
  OWN_SYNTAX.test(text.includes("\\\n") ? text.replaceAll("\\\n", "") : text) || OWN_ESCAPE.test(text);

/** The end of a pattern such as `<1-9>`. */
export const endOfNumberRange = (scan: Scan, offset: number): number =>
  scan.isZsh ? scan.match(offset, NUMBER_RANGE) : NO_MATCH;

/** Whether the `(` at `offset` opens a pattern's alternatives or qualifiers. */
export const opensGroup = ({ isZsh, list, text }: Scan, offset: number): boolean =>
  isZsh &&
  TAKES_PATTERNS.has(list.position) &&
  text[offset + 1] !== ")" &&
  !/[<>\s]/.test(list.redirect ? text.charAt(offset - 1) : "");

/** Bash's operator for one of zsh's. `!` and `|` only override `noclobber`. */
export const asBashRedirect = (operator: string): string =>
  operator
    .replace(/^>&[!|]$/, "&>")
    .replace(/^>>&/, "&>>")
    .replace(/[!|]$/, "");
