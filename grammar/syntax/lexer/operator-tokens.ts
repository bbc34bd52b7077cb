import { createToken, Lexer, type TokenType } from "chevrotain";
import { continued, spelled, token } from "./define.js";
import { type HereDocument, readDocuments } from "./here-documents.js";
import { END, NO_MATCH, type Scan } from "./scan.js";
import { asBashRedirect, endOfNumberRange, opensGroup } from "./zsh.js";

const Blank = createToken({
  name: "Blank",
  pattern: /(?:[ \t]|\\\n)+/,
  start_chars_hint: [" ", "\t", "\\"],
  line_breaks: true,
  group: Lexer.SKIPPED,
});

const Comment = token("Comment", { starts: "#", skipped: true }, (scan, start) => {
  const end = scan.match(start, /[^\n\0]*/y);
  scan.comments.push({ start, end });
  return end;
});

/** Takes in the here-documents that follow it. */
export const Newline = token("Newline", { starts: "\n" }, (scan, offset) => {
  const { list } = scan;
  list.moveTo(list.expects.afterNewline);
  return list.unread.length > 0 ? readDocuments(scan, offset) : offset + 1;
});

export const End = token("End", { starts: END }, (_scan, offset) => offset + 1);

const toCommand = ({ list }: Scan): void => list.moveTo(list.inTest ? "test" : "command");
const inRegex = ({ list }: Scan): boolean => list.position === "test-regex";

function operator(
  name: string,
  starts: string,
  pattern: RegExp,
  accept: (scan: Scan, text: string, offset: number) => unknown,
  inZsh?: RegExp,
): TokenType {
  const sticky = continued(pattern);
  const zshSticky = inZsh ? continued(inZsh) : sticky;
  return token(name, { starts }, (scan, offset) => {
    const end = scan.match(offset, scan.isZsh ? zshSticky : sticky);
    if (end === NO_MATCH) return NO_MATCH;
    const text = scan.joined(offset, end);
    scan.payload = text;
    if (accept(scan, text, offset) !== false) return end;
    scan.payload = undefined;
    return NO_MATCH;
  });
}

/** The commonest operators take the space after them, which spares the lexer a turn. */
function joiner(name: string, spellings: readonly string[], accept: (scan: Scan, text: string) => unknown): TokenType {
  const starts = [...new Set(spellings.map((spelling) => spelling.charAt(0)))].join("");
  return token(name, { starts }, (scan, offset) => {
    for (const spelling of spellings) {
      const end = scan.spell(offset, spelling);
      if (end === NO_MATCH) continue;
      if (accept(scan, spelling) === false) break;
      scan.payload = spelling;
      return scan.text[end] === " " ? end + 1 : end;
    }
    return NO_MATCH;
  });
}

export const AndOr = joiner(
  "AndOr",
  ["&&", "||"],
  (scan, text) => !(text === "||" && inRegex(scan)) && toCommand(scan),
);
export const CaseBreak = operator("CaseBreak", ";", /;~(?:;(?:~&)?|&)/, ({ list }) => list.moveTo("first-pattern"));
export const Semicolon = joiner("Semicolon", [";"], toCommand);
export const Ampersand = operator("Ampersand", "&", /&/, toCommand, /&(?:~[!|](?:[ \t]*;(?![;&|]))?)?/);
export const PatternBar = spelled("PatternBar", "|", {}, ({ list }) => list.position === "pattern");
export const Pipe = joiner("Pipe", ["|&", "|"], (scan) => !inRegex(scan) && scan.list.moveTo("piped"));

/** Its payload is the operator, or the here-document that it opens. */
export const RedirectOperator = operator(
  "RedirectOperator",
  "<>&",
  /<~<(?:~[<-])?|<~[&>]|>~[>&|]|&~>(?:~>)?|[<>](?!~\()/,
  (scan, text, offset) => {
    if (endOfNumberRange(scan, offset) !== NO_MATCH) return false;
    scan.payload = scan.list.redirect = scan.isZsh ? asBashRedirect(text) : text;
    if (text !== "<<" && text !== "<<-") return true;
    const document: HereDocument = {
      stripsTabs: text === "<<-",
      delimiter: "",
      quoted: false,
      orphanedAt: undefined,
      start: offset,
      end: offset,
    };
    scan.payload = scan.list.unnamed = document;
    return true;
  },
  /<~<(?:~[<-])?|<~[&>]|(?:&~>(?:~>)?|>~>(?:~&)?|>~&)(?:~[!|])?|>~[!|]|[<>](?!~\()/,
);

export const Descriptor = operator(
  "Descriptor",
  "0123456789{",
  /(?:\d(?:~\d)*|\{~[A-Za-z_](?:~\w)*(?:~\[[\w@*+-]+\])?~\})(?=~[<>](?!~\())/,
  (scan, text, offset) => {
    const isNumber = !text.startsWith("{");
    // In zsh a descriptor has one digit, and a longer number is an argument.
    if (scan.isZsh && isNumber && text.length > 1 && scan.list.position === "argument") return false;
    if (endOfNumberRange(scan, offset + text.length) !== NO_MATCH) return false;
    if (isNumber && (scan.list.redirect === "<&" || scan.list.redirect === ">&" || Number(text) >= 2 ** 31))
      return false;
    scan.payload = isNumber ? Number(text) : text.slice(1, -1);
    return true;
  },
);

export const PatternOpen = spelled(
  "PatternOpen",
  "(",
  {},
  ({ list }) => list.position === "first-pattern" && list.moveTo("pattern"),
);
export const PatternClose = spelled(
  "PatternClose",
  ")",
  {},
  ({ list }) => list.position === "pattern" && list.moveTo("command"),
);

export const FunctionParentheses = operator(
  "FunctionParentheses",
  "(",
  /\((?:[ \t]|\\\n)*\)/,
  ({ list }) => !list.inTest && list.moveTo("function-body"),
);

/** `((` is arithmetic only if its second parenthesis closes right before another. */
export const ArithmeticCommandOpen = spelled(
  "ArithmeticCommandOpen",
  "((",
  { push: "arithmetic" },
  (scan, offset, end) => {
    const { list } = scan;
    if (list.inTest || !(list.expects.reserved?.has("{") || list.position === "loop-variable")) return false;
    const closer = scan.closerOf(end - 1);
    if (scan.text[closer + 1] !== ")") {
      if (scan.text[closer + 1] === "\\") scan.fail("a backslash cannot follow this )", closer + 1);
      scan.rereadUntil = Math.max(scan.rereadUntil, closer);
      return false;
    }
    list.moveTo("command");
    return enterArithmetic(scan, offset, "))");
  },
);

export function enterArithmetic(scan: Scan, offset: number, closer: "))" | ")" | "]"): void {
  scan.descend(offset);
  const enclosure = scan.enter("arithmetic", offset, "vanish");
  enclosure.pair = closer === "]" ? "[]" : "()";
  enclosure.closer = closer;
}

export const ParenthesisOpen = spelled("ParenthesisOpen", "(", {}, (scan, offset) => {
  if (inRegex(scan) || opensGroup(scan, offset)) return false;
  scan.descend(offset);
  scan.list.openParentheses++;
  return toCommand(scan);
});

export const ArrayClose = spelled("ArrayClose", ")", { pop: true }, ({ list, enclosure }) => {
  return list.position === "array" && list.moveTo(enclosure.resume);
});

export const SubstitutionClose = spelled("SubstitutionClose", ")", { pop: true }, (scan, offset) => {
  const { parent, openParentheses, unread } = scan.list;
  if (!parent || openParentheses > 0) return false;
  for (const document of unread) {
    document.orphanedAt ??= offset;
    parent.unread.push(document);
  }
  scan.list = parent;
  scan.depth--;
  return true;
});

export const ParenthesisClose = spelled("ParenthesisClose", ")", {}, (scan, offset) => {
  const { list } = scan;
  if (list.openParentheses-- === 0) scan.fail("this ) closes nothing", offset);
  scan.depth--;
  list.moveTo(list.inTest ? "test-end" : "command");
});

export const OPERATORS: TokenType[] = [
  ...[
    Blank,
    Comment,
    Newline,
    End,
    AndOr,
    CaseBreak,
    Semicolon,
    Descriptor,
    RedirectOperator,
    Ampersand,
    PatternBar,
    Pipe,
  ],
  ...[PatternOpen, FunctionParentheses, ArithmeticCommandOpen, ParenthesisOpen],
  ...[PatternClose, ArrayClose, SubstitutionClose, ParenthesisClose],
];
