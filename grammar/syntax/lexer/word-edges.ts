import { nameDocument } from "./here-documents.js";
import { AFTER_BUILTIN } from "./positions.js";
import { NO_MATCH, type Scan } from "./scan.js";
import { endOfNumberRange, opensGroup } from "./zsh.js";

const PLAIN_TEXT = /[^ \t\n|&;()<>"'`$\\\0]*/y;

function endOfPlainText(text: string, start: number): number {
  PLAIN_TEXT.lastIndex = start;
  return PLAIN_TEXT.test(text) ? PLAIN_TEXT.lastIndex : start;
}

/** Whether a word cannot go on at `offset`. */
export function breaksWord(scan: Scan, offset: number): boolean {
  switch (scan.text[offset]) {
    case " ":
    case "\t":
    case "\n":
    case "\0":
    case "&":
    case ";":
    case ")":
      return true;
    case "|":
      return scan.list.position !== "test-regex";
    case "(":
      return scan.list.position !== "test-regex" && !opensGroup(scan, offset);
    case "<":
    case ">":
      return scan.spell(offset + 1, "(") === NO_MATCH && endOfNumberRange(scan, offset) === NO_MATCH;
    default:
      return false;
  }
}

/** The word at `offset` if it is all unquoted text, as only such a word can be reserved. It ends at `plainEnd`. */
export function plainWord(scan: Scan, offset: number): string | undefined {
  if (scan.plainStart === offset) return scan.plainText;
  scan.plainStart = offset;
  scan.plainText = undefined;
  let end = endOfPlainText(scan.text, offset);
  if (end === offset) return undefined;
  let next = scan.skip(end);
  const isContinued = next > end;
  while (next > end) {
    const further = endOfPlainText(scan.text, next);
    if (further === next) break;
    end = further;
    next = scan.skip(end);
  }
  if (!breaksWord(scan, next)) return undefined;
  if (scan.text[next] === "(" && "?*+@!".includes(scan.text.charAt(end - 1))) return undefined;
  scan.plainEnd = end;
  scan.plainText = isContinued ? scan.joined(offset, end) : scan.text.slice(offset, end);
  return scan.plainText;
}

/** Moves the command on past a word that is no assignment. `text` is given for a plain one. */
export function passWord(scan: Scan, start: number, end: number, text: string | undefined): void {
  const { list } = scan;
  const { expects } = list;
  if (list.redirect) {
    if (list.unnamed) nameDocument(scan, list.unnamed, start, end);
    list.redirect = list.unnamed = undefined;
    if (expects.afterRedirect) list.moveTo(expects.afterRedirect);
  } else if (expects.afterWord !== list.position) {
    list.moveTo((expects.program && text && AFTER_BUILTIN.get(text)) || expects.afterWord);
  }
}
