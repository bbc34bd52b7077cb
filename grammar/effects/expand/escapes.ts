import { NAMED_ESCAPES } from "../../syntax/lexer/ansi-c.js";

const OTHERS = String.raw`x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|[abeEfnrtv\\]`;
const ESCAPES = {
  echo: new RegExp(String.raw`\\(0[0-7]{0,3}|c[^]*|${OTHERS})`, "g"),
  argument: new RegExp(String.raw`\\(0?[0-7]{1,3}|c[^]*|${OTHERS})`, "g"),
  format: new RegExp(String.raw`\\([0-7]{1,3}|["'?]|${OTHERS})`, "g"),
};

/** Backslash escapes as `echo -e`, printf's `%b` and printf's format read them. */
export function decodeEscapes(text: string, dialect: keyof typeof ESCAPES): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPES[dialect], (_, body: string) => {
    if (/^\d/.test(body)) return String.fromCharCode(Number.parseInt(body, 8) & 0xff);
    if (/^[xuU]/.test(body)) return String.fromCodePoint(Math.min(Number.parseInt(body.slice(1), 16), 0x10ffff));
    return body[0] === "c" ? "" : (NAMED_ESCAPES[body] ?? body);
  });
}
