import { MAX_COMMAND_BYTES } from "../../limits.js";
import { shellQuote } from "../../quote.js";
import { decodeEscapes } from "../expand/escapes.js";
import { isExact, isKnown, SOME_NUMBER, UNKNOWN } from "../marks.js";
import type { Arg } from "../state/shell.js";

const DIRECTIVE = /(%[-+ #0]*(?:\d+|\*)?(?:\.(?:\d*|\*))?(?:\([^)]*\))?[a-zA-Z%])/;
const FOLLOWED = /^%(-?)(0?)(\d{0,3})(?:\.(\d{0,3}))?([sbqcdiu])$/;

function convert(directive: string, value: string): string {
  const [, left, zero, width, precision, kind = ""] = FOLLOWED.exec(directive) ?? [];
  if (kind === "" || (!isExact(value) && (precision !== undefined || kind === "c"))) return UNKNOWN;
  const isNumber = "diu".includes(kind);
  if (isNumber && (precision !== undefined || !/^(?:0|[1-9]\d*|)$/.test(value))) return SOME_NUMBER;
  let text = isNumber ? value || "0" : value;
  if (kind === "b") text = decodeEscapes(text, "argument");
  if (kind === "q") text = /^[\w./-]+$/.test(text) ? text : shellQuote(text);
  if (kind === "c" || precision !== undefined) text = text.slice(0, kind === "c" ? 1 : Number(precision));
  if (width && !isExact(text)) return UNKNOWN;
  return left ? text.padEnd(Number(width)) : text.padStart(Number(width), zero && isNumber ? "0" : " ");
}

/** What `printf` prints. The format is used again until the values run out. */
export function formatted(format: string, values: readonly string[], words: readonly Arg[]): string {
  // A pattern may be many values. That is followed only where each is printed by itself, with a gap after it.
  if (words.some(({ spread }) => spread) && /%.*%|%.*(?<!\s|\\[nt0])$/s.test(format)) return UNKNOWN;
  if (!isKnown(format) || /%[^a-zA-Z%]*[*$]/.test(format)) return UNKNOWN;
  const pieces = format.split(DIRECTIVE);
  let text = "";
  let used = 0;
  do {
    pieces.forEach((piece, at) => {
      if (at % 2 === 0) text += decodeEscapes(piece, "format");
      else text += piece === "%%" ? "%" : convert(piece, values[used++] ?? "");
    });
    if (text.length > MAX_COMMAND_BYTES) return UNKNOWN;
  } while (used > 0 && used < values.length);
  return text;
}
