import { mostSelective } from "../../runtime/engine/text/literals.js";
import type { RequiredLiterals } from "../../runtime/engine/text/prefilter.js";
import { type Branches, type CharacterSet, literalOf, type Node } from "./tree.js";

/** A class is worth searching for only if it is a few punctuation marks, as `[|&]` is. */
const SHORT_PUNCTUATION = /^[!-,:-@`{-~]{1,4}$/;

/**
 * The literals that every match in ASCII text holds; none if they cannot be told.
 * With them the engine rules most patterns out without compiling their regex.
 */
export function requiredLiterals(branches: Branches): RequiredLiterals {
  const each = branches.map(ofSequence);
  if (each.some((lists) => lists.length === 0)) return [];
  // A match meets the first list of some branch, and its second, and so on.
  return mostSelective(
    Array.from({ length: Math.max(...each.map((lists) => lists.length)) }, (_, rank) => [
      ...new Set(each.flatMap((lists) => lists[Math.min(rank, lists.length - 1)] ?? [])),
    ]),
  );
}

function ofSequence(nodes: readonly Node[]): RequiredLiterals {
  const lists: (readonly string[])[] = [];
  let run = "";
  for (const node of nodes) {
    const needed = node.type !== "repeat" ? node : node.min > 0 ? node.body : undefined;
    const char = literalOf(needed)?.match(/^[!-~]$/)?.[0];
    if (char) run += char.toLowerCase();
    else if (needed?.type === "group") lists.push(...requiredLiterals(needed.branches));
    else if (needed?.type === "set") lists.push(marksOf(needed));
    if (char && needed === node) continue;
    lists.push([run]);
    run = "";
  }
  return mostSelective([...lists, [run]]);
}

function marksOf({ negated, ranges, categories }: CharacterSet): string[] {
  if (negated || categories.length > 0 || ranges.some(([first, last]) => first !== last)) return [];
  const marks = ranges.map(([code]) => String.fromCodePoint(code));
  return SHORT_PUNCTUATION.test(marks.join("")) ? marks : [];
}
