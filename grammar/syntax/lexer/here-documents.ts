import { decodeAnsiC } from "./ansi-c.js";
import type { Scan } from "./scan.js";

/** Filled in as the lexer reaches its delimiter and then its text. */
export interface HereDocument {
  stripsTabs: boolean;
  delimiter: string;
  quoted: boolean;
  /** Where the substitution closed that left this one unread. */
  orphanedAt: number | undefined;
  start: number;
  end: number;
}

const DELIMITER_PIECE = /\\\n|\\(.)|'([^']*)'|\$'((?:[^'\\]|\\.)*)'|\$?"((?:[^"\\]|\\.)*)"|(\$\$|.)/gs;
const TAME_EXPANSION = /\$\(\w+(?: [\w-]+)*\)|\$\{\w*\}|`[\w -]*`/g;
const EXPANSION = /\$[{[]|[(`]/;

/** Takes the word between two offsets as the delimiter: its quotes are removed and nothing is expanded. */
export function nameDocument(scan: Scan, document: HereDocument, start: number, end: number): void {
  let exposed = "";
  for (const [, escaped, single, ansi, double, plain] of scan.text.slice(start, end).matchAll(DELIMITER_PIECE)) {
    const quoted = escaped ?? single ?? (ansi && decodeAnsiC(ansi)) ?? double?.replace(/\\\n|\\([$`"\\])/g, "$1");
    if (quoted !== undefined) document.quoted = true;
    document.delimiter += quoted ?? plain ?? "";
    exposed += plain ?? (quoted === undefined ? "" : `"${double?.replace(/\\\n|(?<!\$)\(/g, "") ?? ""}"`);
  }
  // Bash respells such a delimiter before it looks for it, so where the text ends cannot be known.
  if (EXPANSION.test(exposed.replace(TAME_EXPANSION, "")) || /[\cA\x7f]/.test(document.delimiter)) {
    scan.fail("this here-document's delimiter is too intricate to follow; use a plain word", start, end);
  }
  scan.list.unread.push(document);
}

/** Reads the text of each waiting here-document after the newline at `newline`, and gives where commands go on. */
export function readDocuments(scan: Scan, newline: number): number {
  const { unread } = scan.list;
  const last = scan.text.length - 1;
  let offset = Math.min(newline + 1, last);
  // In these two places bash takes the text from other lines than those that follow.
  if (newline < scan.rereadUntil) scan.fail("a here-document inside (( cannot be followed; write ( (", newline);
  const orphans = unread.filter((document) => document.orphanedAt !== undefined);
  if (orphans[0] && scan.text.lastIndexOf("\n", newline - 1) >= (orphans[0].orphanedAt ?? 0)) {
    scan.fail("a here-document must end inside its substitution", newline);
  }
  const documents = [...orphans, ...unread.filter((document) => document.orphanedAt === undefined)];
  for (const document of documents) {
    if (offset < last && scan.text[offset - 1] !== "\n") scan.fail("a here-document has no text", offset);
    offset = readDocument(scan, document, offset);
  }
  scan.list.unread = [];
  return offset;
}

function readDocument(scan: Scan, document: HereDocument, start: number): number {
  const { text } = scan;
  const { delimiter, quoted, stripsTabs } = document;
  const last = text.length - 1;
  document.start = start;
  for (let offset = start; offset < last; ) {
    const end = endOfLine(text, offset, !quoted);
    const whole = quoted ? text.slice(offset, end) : text.slice(offset, end).replaceAll("\\\n", "");
    const line = stripsTabs ? whole.replace(/^\t+/, "") : whole;
    document.end = offset;
    if (line === delimiter || whole === delimiter) return Math.min(end + 1, last);
    // Inside a substitution, `EOF)` ends the text too, and the rest of that line is commands.
    if (scan.list.parent && line.startsWith(delimiter) && line.includes(")", delimiter.length)) {
      const head = whole.slice(0, whole.length - line.length) + delimiter;
      if (!quoted && whole.length < end - offset) scan.fail("a here-document must end on a line of its own", offset);
      return offset + head.length;
    }
    offset = end + 1;
  }
  document.end = last;
  return last;
}

function endOfLine(text: string, start: number, continues: boolean): number {
  for (let end = text.indexOf("\n", start); end >= 0; end = text.indexOf("\n", end + 1)) {
    let backslashes = 0;
    while (continues && text[end - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length - 1;
}
