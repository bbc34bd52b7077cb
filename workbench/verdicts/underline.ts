import type { Span } from "../../grammar/effects/types.js";
import { printable } from "../../runtime/printable.js";

export interface Mark {
  span: Span;
  /** The character to underline with. */
  stroke: string;
  /** Already safe for a terminal. */
  label: string;
  tint(text: string): string;
}

const ROW = /[^\n]{0,100}\n?/gu;
/** In a longer text, rows without a mark are left out. */
const MAX_ROWS = 30;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uFF01-\uFF60]/gu;

const columns = (text: string): number => [...printable(text).replace(/\p{M}/gu, "").replace(WIDE, "xx")].length;

/** The text in numbered rows, with each mark on a line of its own beneath the row where it starts. */
export function underline(text: string, marks: readonly Mark[]): string[] {
  const rows = [...text.matchAll(ROW)].filter(([row], index) => row !== "" || index === 0);
  const waiting = marks.toSorted((a, b) => a.span[0] - b.span[0]);
  const gutter = String(text.split("\n").length).length + 2;
  const margin = (label: string): string => `${label.padStart(gutter)} | `;
  const gap = `${"…".padStart(gutter)} |`;
  const output: string[] = [];
  let line = 0;
  for (const [position, { 0: whole, index: start }] of rows.entries()) {
    const opensLine = start === 0 || text[start - 1] === "\n";
    if (opensLine) line++;
    const later = position === rows.length - 1 ? -1 : waiting.findIndex(({ span }) => span[0] >= start + whole.length);
    const here = waiting.splice(0, later < 0 ? waiting.length : later);
    if (here.length === 0 && rows.length > MAX_ROWS) {
      if (output.at(-1) !== gap) output.push(gap);
      continue;
    }
    const row = whole.replace(/\n$/, "");
    output.push(margin(opensLine || output.at(-1) === gap ? String(line) : "") + printable(row));
    for (const { span, stroke, label, tint } of here) {
      const [from, to] = [span[0] - start, span[1] - start];
      const strokes = stroke.repeat(Math.max(1, columns(row.slice(from, to))));
      output.push(`${margin("")}${" ".repeat(columns(row.slice(0, from)))}${tint(`${strokes} ${label}`)}`);
    }
  }
  return output;
}
