import type { TokenType } from "chevrotain";
import { continued, spelled, token } from "./define.js";
import { NO_MATCH, type Scan } from "./scan.js";
import { breaksWord, passWord, plainWord } from "./word-edges.js";

const ASSIGNED_NAME = continued(/[A-Za-z_](?:~\w)*(?=~(?:\[|(?:\+~)?=))/);
const ARRAY_NAME = continued(/[A-Za-z_](?:~\w)*(?=~(?:\[\w*\])?(?:\+~)?=~\()/);
const ASSIGN = continued(/(?:\+~)?=/);

/** A whole word of unquoted text, which most words are. Its payload is that text. */
export const PlainWord = token("PlainWord", {}, (scan, offset) => {
  const { redirect } = scan.list;
  // The `-` that closes a descriptor is a word of its own: `>&-rm` runs rm.
  const closes = (redirect === ">&" || redirect === "<&") && scan.text[offset] === "-";
  const text = closes ? "-" : plainWord(scan, offset);
  if (text === undefined) return NO_MATCH;
  const end = closes ? offset + 1 : scan.plainEnd;
  passWord(scan, offset, end, text);
  scan.payload = text;
  return end;
});

/** Empty: the parts of any other word lie between this and `WordEnd`. */
export const WordStart = token("WordStart", { push: "word" }, (scan, offset) => {
  const isRegex = scan.list.position === "test-regex";
  const word = scan.enter(isRegex ? "regex" : "word", offset, "protect");
  if (isRegex) word.pair = "()";
  word.wide = isRegex;
  return offset;
});

/** The name that starts what may be an assignment. It is empty before the `[key]=` of an array's element. */
export const AssignedName = token(
  "AssignedName",
  { starts: "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_[", push: "word" },
  (scan, offset) => {
    const end = endOfAssignedName(scan, offset);
    if (end === NO_MATCH) return NO_MATCH;
    const word = scan.enter("word", offset, "protect");
    word.stage = "name";
    word.next = scan.skip(end);
    word.wide = scan.list.expects.wideSubscripts;
    scan.payload = scan.joined(offset, end);
    return end;
  },
);

function endOfAssignedName(scan: Scan, offset: number): number {
  const { expects, position, redirect } = scan.list;
  if (redirect) return NO_MATCH;
  if (expects.scalars) return scan.match(offset, ASSIGNED_NAME);
  if (expects.arrays) return scan.match(offset, ARRAY_NAME);
  return position === "array" && scan.text[offset] === "[" ? offset : NO_MATCH;
}

export const SubscriptOpen = spelled("SubscriptOpen", "[", {}, ({ enclosure }, offset) => {
  if (enclosure.stage !== "name" || enclosure.next !== offset) return false;
  enclosure.stage = "subscript";
  enclosure.pair = "[]";
  enclosure.singleQuotes = "vanish";
  return true;
});

export const SubscriptClose = spelled("SubscriptClose", "]", {}, (scan, _offset, end) => {
  const { enclosure } = scan;
  if (enclosure.stage !== "subscript" || enclosure.opened.length > 0) return false;
  enclosure.stage = "subscripted";
  enclosure.next = scan.skip(end);
  enclosure.pair = undefined;
  enclosure.singleQuotes = "protect";
  return true;
});

/** `=` or `+=` */
export const Assign = token("Assign", { starts: "+=" }, (scan, offset) => {
  const word = scan.enclosure;
  if (word.next !== offset || word.stage === "assigned") return NO_MATCH;
  const end = scan.match(offset, ASSIGN);
  if (end === NO_MATCH) return NO_MATCH;
  word.stage = "assigned";
  word.next = scan.skip(end);
  word.isAssignment = true;
  return end;
});

export const ArrayOpen = spelled("ArrayOpen", "(", { push: "command" }, ({ enclosure, list }, offset) => {
  if (enclosure.stage !== "assigned" || enclosure.next !== offset || !list.expects.arrays) return false;
  enclosure.resume = list.position;
  return list.moveTo("array");
});

export const WordEnd = token("WordEnd", { starts: " \t\n\0&;|()<>", pop: true }, (scan, offset) => {
  const { enclosure: word, list } = scan;
  if (!breaksWord(scan, offset)) return NO_MATCH;
  if (word.wide && (word.stage === "subscript" || word.opened.length > 0)) return NO_MATCH;
  scan.depth -= word.opened.length;
  scan.leave();
  if (!word.isAssignment) passWord(scan, word.start, offset, undefined);
  else if (list.expects.afterAssignment) list.moveTo(list.expects.afterAssignment);
  return offset;
});

export const WORD_STARTS: TokenType[] = [AssignedName, PlainWord, WordStart];
