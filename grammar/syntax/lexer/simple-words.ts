// Most words are one piece of text, bare or in quotes. A row of them is one token, which spares the
// lexer and the parser up to six steps a word. Any other word is left to the tokens for its parts.

import { token } from "./define.js";
import { AFTER_BUILTIN, type Expectation } from "./positions.js";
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
const SURELY_ENDS_WORD = " \t\n;&|)\0";
const STARTS_PROGRAM = "abcdefghijklmnopqrstuvwxyz./";
const SINGLE_QUOTED = /'[^']*'/y;
const DOUBLE_QUOTED = /"[^"`$\\\0]+"/y;

function simpleWordAt(scan: Scan, start: number): SimpleWord | undefined {
  const { text } = scan;
  const first = text.charCodeAt(start);
  if (first === HASH) return undefined;
  const quotes = first === SINGLE_QUOTE ? "single" : first === DOUBLE_QUOTE ? "double" : "none";
  const end =
    quotes === "none"
      ? endOfPlainText(text, start)
      : scan.match(start, quotes === "single" ? SINGLE_QUOTED : DOUBLE_QUOTED);
  if (end <= start || !SURELY_ENDS_WORD.includes(text.charAt(end))) return undefined;
  const margin = quotes === "none" ? 0 : 1;
  return { start, end, quotes, text: text.slice(start + margin, end - margin) };
}

const MAY_ASSIGN = /[=[]/;

/** Nothing about the word changes how those after it are read. */
function namesPlainProgram({ quotes, text }: SimpleWord, { reserved }: Expectation): boolean {
  return quotes === "none" && !MAY_ASSIGN.test(text) && !reserved?.has(text) && !AFTER_BUILTIN.has(text);
}

function skipSpaces(text: string, start: number): number {
  let end = start;
  while (text.charCodeAt(end) === SPACE) end++;
  return end;
}

/** From a program's name, or from the space before an argument, with the spaces after. Its payload is the words. */
export const SimpleWords = token("SimpleWords", { starts: ` ${STARTS_PROGRAM}` }, (scan, offset) => {
  const { list, text } = scan;
  const { position } = list;
  const start = skipSpaces(text, offset);
  const startsCommand = start === offset && (position === "command" || position === "piped");
  if (list.redirect !== undefined || !(startsCommand || position === "argument")) return NO_MATCH;
  const first = simpleWordAt(scan, start);
  if (!first || (startsCommand && !namesPlainProgram(first, list.expects))) return NO_MATCH;
  const words = [first];
  let end = skipSpaces(text, first.end);
  for (let word = simpleWordAt(scan, end); word; word = simpleWordAt(scan, end)) {
    words.push(word);
    end = skipSpaces(text, word.end);
  }
  if (startsCommand) list.moveTo("argument");
  scan.payload = words;
  return end;
});
