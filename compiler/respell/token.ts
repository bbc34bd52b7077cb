import { shellQuote } from "../../grammar/quote.js";
import type { Assignment, Located, Word, WordPart } from "../../grammar/syntax/tree.js";

/** A word as it was typed, and what it stands for. */
export interface Token extends Located {
  raw: string;
  /** With `~` and `$HOME` filled in. Undefined unless the text alone settles it. */
  value: string | undefined;
  /** It is unquoted text with a live `*`, `?` or `[`. */
  glob: boolean;
}

export const quote = (text: string): string => (/^[\w@%+=:,./-]+$/.test(text) ? text : shellQuote(text));

/** Text taken from a token's value, quoted only if it holds no live glob. */
export const requote = (token: Token, text: string): string => (token.glob || text === "" ? text : quote(text));

/** Braces, and a tilde that bash may expand to something other than the home folder. */
const EXPANDS = /\{|[=:]~|^~[^/]/;

function partValue(part: WordPart, home: string | undefined): string | undefined {
  if (part.type === "quoted") return part.text;
  if (part.type === "literal") return EXPANDS.test(part.text) ? undefined : part.text;
  if (part.type === "double-quoted") return joined(part.parts, home);
  const isHome = part.type === "parameter" && part.name === "HOME" && !part.operator && !part.prefix && !part.subscript;
  return isHome ? home : undefined;
}

function joined(parts: WordPart[], home: string | undefined): string | undefined {
  const values = parts.map((part) => partValue(part, home));
  return values.includes(undefined) ? undefined : values.join("");
}

export function tokenOf(word: Word | Assignment, command: string, home: string | undefined): Token {
  const { start, end } = word;
  const raw = command.slice(start, end);
  const parts = word.type === "word" ? word.parts : [];
  const glob = parts.some((part) => part.type === "literal" && /[*?[]/.test(part.text));
  let value = word.type === "word" ? joined(parts, home) : undefined;
  if (raw.startsWith("~")) value = home && value && /^~(\/|$)/.test(raw) ? home + value.slice(1) : undefined;
  if (glob && (/['"\\]/.test(raw) || (/[~$]/.test(raw) && home !== quote(home ?? "")))) value = undefined;
  return { start, end, raw, value, glob };
}
