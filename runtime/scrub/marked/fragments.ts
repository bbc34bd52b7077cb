// Cuts a command out of text that is no shell script: a string in code, a line of YAML, a sentence.

const LONGEST = 1000;
/** What feeds the program, earlier on its line. */
const FEEDER = /\b(?:echo|printf) [^\n`]*\|[^\n`]*$/;
/** Between two items of a list of words in code. */
const BETWEEN_ITEMS = /["'], ?["']/g;

/** The command whose program is named at `mention`. It starts no earlier than `floor`, and its offsets are the text's. */
export function fragmentAt(text: string, mention: number, floor: number): { start: number; fragment: string } {
  const before = text.slice(Math.max(floor, mention - LONGEST / 4), mention);
  const start = mention - (FEEDER.exec(before)?.[0].length ?? 0);
  const [line = ""] = /^(?:\\\n|[^\n`])*/.exec(text.slice(start, start + LONGEST)) ?? [];
  const isList = /^[\w.-]+["'], ?["']/.test(line);
  const words = isList ? line.replace(BETWEEN_ITEMS, (gap) => " ".repeat(gap.length)) : line;
  const enclosing = /["']/.test(text.charAt(start - 1)) ? text.charAt(start - 1) : "";
  return { start, fragment: words.slice(0, endOf(words, enclosing)) };
}

/** Before the quote that closes the string around the command, a bracket that it did not open, or a written-out `\n`. */
function endOf(line: string, enclosing: string): number {
  let opened = -1;
  let depth = 0;
  for (let at = 0; at < line.length; at++) {
    const char = line[at];
    if (char === "\\") {
      if (line[++at] === "n" && opened < 0) return at - 1;
    } else if (opened >= 0) opened = char === line[opened] ? -1 : opened;
    else if (char === enclosing) return at;
    else if (char === '"' || char === "'") {
      if (/[,)\]}]/.test(line.charAt(at + 1))) return at;
      opened = at;
    } else if (char === "(") depth++;
    else if (char === ")" && depth-- === 0) return at;
  }
  return opened < 0 ? line.length : opened;
}
