/** The index just past the bracket expression that opens at `start`, or -1 if its line does not close it. */
function bracketEnd(text: string, start: number): number {
  let at = start + 1;
  if (text[at] === "^") at++;
  if (text[at] === "]") at++;
  // Inside `[:alpha:]`, `[.a.]` or `[=a=]`, the character that ends it together with `]`.
  let classMark = "";
  for (; at < text.length && text[at] !== "\n"; at++) {
    const char = text[at];
    const next = text[at + 1];
    if (classMark) {
      if (char !== classMark || next !== "]") continue;
      classMark = "";
      at++;
    } else if (char === "[" && (next === ":" || next === "." || next === "=")) {
      classMark = next;
      at++;
    } else if (char === "]") return at + 1;
  }
  return -1;
}

/** The index just past the first unescaped `delimiter` from `start`, or -1 if its line has none. */
export function delimitedEnd(text: string, start: number, delimiter: string, skipBrackets: boolean): number {
  let at = start;
  while (at >= 0 && at < text.length && text[at] !== "\n") {
    if (text[at] === delimiter) return at + 1;
    if (skipBrackets && text[at] === "[") at = bracketEnd(text, at);
    else at += text[at] === "\\" ? 2 : 1;
  }
  return -1;
}
