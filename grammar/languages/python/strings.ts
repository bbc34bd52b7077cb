// The text that a string literal stands for.
import { UNKNOWN } from "../../effects/marks.js";

const ESCAPE = /\\(?:\n|[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[^}\n]{1,99}\}|[\\'"abfnrtv])/g;
const SIMPLE: Record<string, string> = { "\n": "", a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const MAX_CODE_POINT = 0x10ffff;

export interface Quoting {
  /** The length of the prefix and opening quotes, and that of the closing ones. */
  opening: number;
  closing: number;
  isRaw: boolean;
  isBytes: boolean;
}

export function quotingOf(literal: string): Quoting {
  const [, prefix = "", quotes = ""] = /^(\w*)('''|"""|'|")/.exec(literal) ?? [];
  const opening = prefix.length + quotes.length;
  if (literal.length < opening + quotes.length || !literal.endsWith(quotes))
    throw new SyntaxError("a string is not closed");
  return { opening, closing: quotes.length, isRaw: /r/i.test(prefix), isBytes: /b/i.test(prefix) };
}

export function unescaped(content: string, { isRaw, isBytes }: Quoting): string {
  const lines = content.replaceAll("\r\n", "\n");
  if (isRaw) return lines;
  return lines.replace(ESCAPE, (sequence) => {
    const kind = sequence.charAt(1);
    if (isBytes && /[uUN]/.test(kind)) return sequence;
    if (kind === "N") return UNKNOWN;
    if (!/[0-7xuU]/.test(kind)) return SIMPLE[kind] ?? kind;
    const code = /\d/.test(kind) ? Number.parseInt(sequence.slice(1), 8) : Number.parseInt(sequence.slice(2), 16);
    return code > MAX_CODE_POINT || (isBytes && code > 0x7f) ? UNKNOWN : String.fromCodePoint(code);
  });
}
