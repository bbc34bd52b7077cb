import { decodeAnsiC } from "./ansi-c.js";
import { category, spelled, token } from "./define.js";
import { END, type Enclosure, NO_MATCH, type Scan } from "./scan.js";
import { asBashEscapes, endOfNumberRange } from "./zsh.js";

/** Text that stands for itself: its payload, or else its image. */
export const QuotedText = category("QuotedText");

/** The payload of `ExpandedQuotes`. */
export interface QuotedContent {
  /** Given for `$'…'`, whose value is not a stretch of the text. */
  decoded: string | undefined;
  keepsQuotes: boolean;
}

const INERT_UNQUOTED = /[^ \t\n|&;()<>[\]}"'`$\\?*+@!\0]*/y;
const INERT_ARITHMETIC = /[^()[\]"'`$\\\0]*/y;
const INERT_QUOTED = /[^"`$\\\0]*/y;
const SINGLE_QUOTED = /'[^']*'/y;
const ANSI_QUOTED = /(?:[^'\\]|\\.)*'/sy;

export const Continuation = token("Continuation", { starts: "\\", skipped: true }, (scan, offset) => {
  const next = scan.text[offset + 1];
  if (next === "\n") return offset + 2;
  // A backslash that ends the last word is dropped or kept, by how bash was given the text. `rm -r ~\` is the worse case.
  return next === END && scan.enclosure.kind === "word" && scan.enclosure.start < offset ? offset + 1 : NO_MATCH;
});

const ESCAPABLE: Partial<Record<Enclosure["kind"], string>> = {
  document: "$`\\",
  quotes: '$`\\"',
  parameter: '$`\\"}',
};

export const Escape = token("Escape", { starts: "\\", category: QuotedText }, (scan, offset) => {
  const { kind, singleQuotes } = scan.enclosure;
  const character = String.fromCodePoint(scan.text.codePointAt(offset + 1) ?? 0);
  if (character === END) return offset + 1;
  if (singleQuotes !== "stay" || ESCAPABLE[kind]?.includes(character)) scan.payload = character;
  return offset + 1 + character.length;
});

/** The end of the `'…'` or `$'…'` at `offset`. The payload becomes its value. */
function singleQuoted(scan: Scan, offset: number): number {
  const isAnsi = scan.text[offset] === "$";
  const start = scan.spell(offset, isAnsi ? "$'" : "'");
  if (start === NO_MATCH) return NO_MATCH;
  const end = isAnsi ? scan.match(start, ANSI_QUOTED) : scan.match(offset, SINGLE_QUOTED);
  if (end === NO_MATCH) scan.fail("this ' is never closed", start - 1);
  const body = scan.text.slice(start, end - 1);
  scan.payload = isAnsi ? decodeAnsiC(scan.isZsh ? asBashEscapes(body) : body) : body;
  return end;
}

export const SingleQuotes = token("SingleQuotes", { starts: "'$", category: QuotedText }, (scan, offset) =>
  scan.enclosure.singleQuotes === "protect" ? singleQuoted(scan, offset) : NO_MATCH,
);

/** Single quotes that protect nothing: in arithmetic, in subscripts and in `"${x:-'…'}"`. */
export const ExpandedQuotes = token("ExpandedQuotes", { starts: "'$" }, (scan, offset) => {
  const isAnsi = scan.text[offset] === "$";
  // A here-document has no `$'…'`.
  if (isAnsi && !scan.list.parent && scan.reading === "document") return NO_MATCH;
  const end = singleQuoted(scan, offset);
  if (end === NO_MATCH) return NO_MATCH;
  scan.payload = {
    decoded: isAnsi ? String(scan.payload) : undefined,
    keepsQuotes: !isAnsi && scan.enclosure.singleQuotes === "stay",
  } satisfies QuotedContent;
  return end;
});

/** `"` or `$"` */
export const QuotesOpen = token("QuotesOpen", { starts: '"$', push: "quotes" }, (scan, offset) => {
  const end = scan.spell(offset, scan.text[offset] === "$" ? '$"' : '"');
  if (end !== NO_MATCH) scan.enter("quotes", offset, "stay");
  return end;
});

export const QuotesClose = spelled("QuotesClose", '"', { pop: true }, (scan) => scan.leave());

function failUnclosed(scan: Scan): never {
  const { start, kind } = scan.enclosure;
  return scan.fail(`this ${kind === "quotes" ? '"' : "bracket"} is never closed`, start);
}

/** Tried last in its modes: a character that began nothing else, and those after it that can begin nothing. */
export const TextInQuotes = token("TextInQuotes", { category: QuotedText }, (scan, offset) => {
  if (scan.enclosure.singleQuotes !== "stay") return NO_MATCH;
  return scan.enclosure.kind === "parameter" ? text(scan, offset, INERT_UNQUOTED) : text(scan, offset, INERT_QUOTED);
});

export const Text = token("Text", {}, (scan, offset) => {
  const range = endOfNumberRange(scan, offset);
  if (range !== NO_MATCH) return range;
  return text(scan, offset, scan.enclosure.kind === "arithmetic" ? INERT_ARITHMETIC : INERT_UNQUOTED);
});

function text(scan: Scan, offset: number, inert: RegExp): number {
  const { enclosure } = scan;
  const character = scan.text[offset];
  if (character === END) failUnclosed(scan);
  if (character === enclosure.pair?.[0]) {
    scan.descend(offset);
    enclosure.opened.push(offset);
  } else if (character === enclosure.pair?.[1]) {
    const opener = enclosure.opened.pop() ?? scan.fail(`this ${character} closes nothing`, offset);
    if (enclosure.kind === "arithmetic") scan.closers.set(opener, offset);
    scan.depth--;
  } else if (enclosure.kind === "parameter" && "()[]".includes(character ?? "")) {
    countStray(scan, offset);
  }
  return scan.match(offset + 1, inert);
}

/** Bash ends arithmetic and patterns by counting brackets, even those inside `${…}`, which must then balance. */
function countStray(scan: Scan, offset: number): void {
  let host = scan.enclosure.parent;
  while (host?.kind === "parameter") host = host.parent;
  if (!host?.pair || host.kind === "word" || (host.kind === "regex" && host.opened.length === 0)) return;
  const side = host.pair.indexOf(scan.text.charAt(offset));
  if (side === 0) scan.enclosure.strays++;
  if (side === 1 && scan.enclosure.strays-- === 0) scan.fail("this bracket closes inside ${…}", offset);
}
