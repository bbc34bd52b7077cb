// Expands `a{b,c}`, for the shell's words and for globs alike.
import { MAX_NESTING } from "./limits.js";

const MAX_ALTERNATIVES = 1024;

/** Text cut at its live braces and commas. Any other piece is carried along as it is. */
type Pieces<Other> = (string | Other)[];

/** Where readers of braces differ. */
export interface BraceRules<Other> {
  /** The words for a group without a comma, such as `{1..3}`. Undefined leaves its braces plain. */
  lone(inside: () => Pieces<Other>[], only: string | Other | undefined): Pieces<Other>[] | undefined;
  /** Whether a word may be added to `count` others. `multiplies` if an earlier group gave several. */
  mayAdd(count: number, multiplies: boolean): boolean;
  /** The word that stands for all that were not made. */
  rest(): Pieces<Other>;
  /** Told how many pieces were copied. */
  spend?(pieces: number): void;
}

/** By the place of each opening brace: the places of it, its commas and its closing brace. */
function groupsIn(pieces: readonly unknown[]): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  const open: number[][] = [];
  pieces.forEach((piece, at) => {
    if (piece === "{") open.push([at]);
    else if (piece === "," || piece === "}") open.at(-1)?.push(at);
    const closed = piece === "}" ? open.pop() : undefined;
    if (closed) groups.set(closed[0] as number, closed);
  });
  return groups;
}

export function expandPieces<Other>(pieces: Pieces<Other>, rules: BraceRules<Other>): Pieces<Other>[] {
  const groups = groupsIn(pieces);

  function product(starts: Pieces<Other>[], endings: Pieces<Other>[]): Pieces<Other>[] {
    const words: Pieces<Other>[] = [];
    for (const start of starts) {
      for (const ending of endings) {
        if (!rules.mayAdd(words.length, starts.length > 1)) return [...words, rules.rest()];
        rules.spend?.(start.length + ending.length);
        words.push([...start, ...ending]);
      }
    }
    return words;
  }

  function between(from: number, to: number, depth: number): Pieces<Other>[] {
    if (depth > MAX_NESTING) return [rules.rest()];
    let words: Pieces<Other>[] = [[]];
    for (let at = from; at < to; at++) {
      const edges = groups.get(at) ?? [];
      const inside = () => edges.slice(1).flatMap((end, index) => between((edges[index] ?? 0) + 1, end, depth + 1));
      const only = edges[1] === at + 2 ? pieces[at + 1] : undefined;
      const endings = edges.length === 2 ? rules.lone(inside, only) : edges.length > 2 && inside();
      if (endings) {
        words = product(words, endings);
        at = edges.at(-1) as number;
      } else {
        rules.spend?.(words.length);
        for (const word of words) word.push(pieces[at] as string | Other);
      }
    }
    return words;
  }

  return between(0, pieces.length, 0);
}

/**
 * Every text that a glob's groups stand for. Throws past `most`. In a rule, a backslash quotes a brace and `{a}` is
 * plain; in a search tool's filter, `{a}` is `a`.
 */
export function expandBraces(glob: string, dialect: "rule" | "search" = "rule", most = MAX_ALTERNATIVES): string[] {
  if (!glob.includes("{")) return [glob];
  const pieces = glob.split(dialect === "rule" ? /(\\.|[{,}])/s : /([{,}])/).filter(Boolean);
  const words = expandPieces<never>(pieces, {
    lone: (inside) => (dialect === "search" ? inside() : undefined),
    mayAdd: (count) => count < most,
    rest() {
      throw new RangeError(`its braces give more than ${most} alternatives, or nest too deeply`);
    },
  });
  return [...new Set(words.map((word) => word.join("")))];
}
