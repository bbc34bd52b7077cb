import { expandPieces } from "../../braces.js";
import type { Literal, WordPart } from "../../syntax/tree.js";
import { UNKNOWN } from "../marks.js";
import type { Shell } from "../state/shell.js";

/** Unquoted text, cut at braces and commas, or any other part. */
type Piece = string | WordPart;

const SEQUENCE = /^(?:(-?\d{1,15})\.\.(-?\d{1,15})|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.(-?\d{1,15}))?$/;

function sequence(shell: Shell, text: Piece | undefined): Piece[][] | undefined {
  if (typeof text !== "string") return undefined;
  const { budget } = shell;
  let [, from, to, fromLetter, toLetter, by] = SEQUENCE.exec(text) ?? [];
  // zsh counts between any two characters, but only by ones.
  if (from === undefined && fromLetter === undefined && /^.\.\..$/.test(text) && shell.asZsh())
    [fromLetter, toLetter] = [text[0], text[3]];
  if (from === undefined && (fromLetter === undefined || (by !== undefined && shell.asZsh()))) return undefined;
  const first = fromLetter?.charCodeAt(0) ?? Number(from);
  const last = toLetter?.charCodeAt(0) ?? Number(to);
  const step = (Math.abs(Number(by ?? 1)) || 1) * (first <= last ? 1 : -1);
  const ends = [from ?? "", to ?? ""];
  const width = ends.some((end) => /^-?0\d/.test(end)) ? Math.max(...ends.map((end) => end.length)) : 0;
  const words: Piece[][] = [];
  for (let value = first; step > 0 ? value <= last : value >= last; value += step) {
    if (!budget.mayExpand()) return [...words, [UNKNOWN]];
    const digits = value < 0 ? `-${String(-value).padStart(width - 1, "0")}` : String(value).padStart(width, "0");
    words.push([fromLetter ? String.fromCharCode(value) : digits]);
  }
  return by?.startsWith("-") && shell.asZsh() ? words.reverse() : words;
}

function toParts(shell: Shell, pieces: readonly Piece[], { start, end }: WordPart): WordPart[] {
  const parts: WordPart[] = [];
  for (const piece of pieces) {
    const last = parts.at(-1);
    if (typeof piece !== "string") parts.push(piece);
    else if (last?.type === "literal") last.text += piece;
    else {
      // Bash expands braces first, so `$f{1,2}` is `$f1 $f2`.
      const bare =
        last?.type === "parameter" && last.end - last.start === last.name.length + 1 && /^[a-z_]/i.test(last.name);
      const more = bare && !shell.asZsh() ? (/^\w*/.exec(piece)?.[0] ?? "") : "";
      if (bare) parts[parts.length - 1] = { ...last, name: last.name + more };
      parts.push({ type: "literal", text: piece.slice(more.length), start, end } satisfies Literal);
    }
  }
  return parts;
}

/** The words that `a{b,c}` and `{1..3}` stand for. Past the budget, one unknown word stands for the rest. */
export function expandBraces(shell: Shell, parts: readonly WordPart[]): (readonly WordPart[])[] {
  const braced = parts.find((part) => part.type === "literal" && part.text.includes("{"));
  if (!braced || (parts.length === 1 && braced.type === "literal" && !/,|\.\./.test(braced.text))) return [parts];
  const pieces = parts.flatMap((part): Piece[] =>
    part.type === "literal" ? part.text.split(/([{,}])/).filter(Boolean) : [part],
  );
  const words = expandPieces<WordPart>(pieces, {
    lone: (_, only) => sequence(shell, only),
    mayAdd: (_, multiplies) => !multiplies || shell.budget.mayExpand(),
    rest: () => [UNKNOWN],
    spend: (count) => shell.budget.spend(count / 16),
  });
  return words.map((word) => toParts(shell, word, braced));
}
