// Most arguments are one piece of text, bare or in quotes. A row of them is one token, which spares the
// lexer and the parser up to six steps a word. Any other word is left to the tokens for its parts.
import { characterTable, codeAt, cut, isIn } from "../../text.js";
import { token } from "./define.js";
import { NO_MATCH, type Scan } from "./scan.js";
import { endOfPlainText } from "./word-edges.js";

export interface SimpleWord {
  start: number;
  end: number;
  quotes: "none" | "single" | "double";
  /** Without its quotes. */
  text: string;
}

const SPACE = 0x20;
const HASH = 0x23;
const DOUBLE_QUOTE = 0x22;
const SINGLE_QUOTE = 0x27;
/** Before `<`, `>` or `(`, the text may be a descriptor or go on as a pattern. */
const SURELY_ENDS_WORD = characterTable(" \t\n;&|)\0");
const SINGLE_QUOTED = /'[^']*'/y;
const DOUBLE_QUOTED = /"[^"`$\\\0]+"/y;

function simpleWordAt(scan: Scan, start: number): SimpleWord | undefined {
  const { text } = scan;
  const first = codeAt(text, start);
  if (first === HASH) return undefined;
  const quotes = first === SINGLE_QUOTE ? "single" : first === DOUBLE_QUOTE ? "double" : "none";
  const end =
    quotes === "none"
      ? endOfPlainText(text, start)
      : scan.match(start, quotes === "single" ? SINGLE_QUOTED : DOUBLE_QUOTED);
  if (end <= start || !isIn(SURELY_ENDS_WORD, codeAt(text, end))) return undefined;
  const margin = quotes === "none" ? 0 : 1;
  return { start, end, quotes, text: cut(text, start + margin, end - margin) };
}

/** Each word with the space before it. Its payload is the words. */
export const SimpleArguments = token("SimpleArguments", { starts: " " }, (scan, offset) => {
  const { position, redirect } = scan.list;
  if (position !== "argument" || redirect !== undefined) return NO_MATCH;
  const words: SimpleWord[] = [];
  let end = offset;
  while (codeAt(scan.text, end) === SPACE) {
    const word = simpleWordAt(scan, end + 1);
    if (!word) break;
    words.push(word);
    ({ end } = word);
  }
  if (words.length === 0) return NO_MATCH;
  scan.payload = words;
  return end;
});
