import { MAX_NESTING } from "../../limits.js";
import type { Literal, WordPart } from "../../syntax/tree.js";
import { UNKNOWN } from "../marks.js";
import type { Budget } from "../state/budget.js";
import type { Shell } from "../state/shell.js";

/** Unquoted text, cut at braces and commas, or any other part. */
type Piece = string | WordPart;

interface Group {
  commas: number[];
  close: number;
}

const SEQUENCE = /^(?:(-?\d{1,15})\.\.(-?\d{1,15})|([a-zA-Z])\.\.([a-zA-Z]))(?:\.\.(-?\d{1,15}))?$/;

function findGroups(pieces: readonly Piece[]): Map<number, Group> {
  const groups = new Map<number, Group>();
  const open: { at: number; commas: number[] }[] = [];
  pieces.forEach((piece, at) => {
    if (piece === "{") open.push({ at, commas: [] });
    else if (piece === ",") open.at(-1)?.commas.push(at);
    const closed = piece === "}" ? open.pop() : undefined;
    if (closed) groups.set(closed.at, { commas: closed.commas, close: at });
  });
  return groups;
}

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

function product(starts: Piece[][], endings: Piece[][], budget: Budget): Piece[][] {
  const words: Piece[][] = [];
  const multiplies = starts.length > 1;
  for (const start of starts) {
    for (const ending of endings) {
      if (multiplies && !budget.mayExpand()) return [...words, [UNKNOWN]];
      budget.spend((start.length + ending.length) / 16);
      words.push([...start, ...ending]);
    }
  }
  return words;
}

function expandRange(
  pieces: Piece[],
  groups: Map<number, Group>,
  range: number[],
  depth: number,
  shell: Shell,
): Piece[][] {
  const { budget } = shell;
  if (depth > MAX_NESTING) return [[UNKNOWN]];
  const [from = 0, to = 0] = range;
  let words: Piece[][] = [[]];
  for (let at = from; at < to; at++) {
    const group = groups.get(at);
    const edges = group ? [at, ...group.commas, group.close] : [];
    let endings = group?.close === at + 2 ? sequence(shell, pieces[at + 1]) : undefined;
    if (edges.length > 2) {
      endings = edges
        .slice(1)
        .flatMap((edge, index) => expandRange(pieces, groups, [(edges[index] ?? 0) + 1, edge], depth + 1, shell));
    }
    if (group && endings) {
      words = product(words, endings, budget);
      at = group.close;
    } else {
      budget.spend(words.length / 16);
      for (const word of words) word.push(pieces[at] as Piece);
    }
  }
  return words;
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
  return expandRange(pieces, findGroups(pieces), [0, pieces.length], 0, shell).map((word) =>
    toParts(shell, word, braced),
  );
}
