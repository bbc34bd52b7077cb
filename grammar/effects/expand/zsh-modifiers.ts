// zsh's modifiers: `$x:h`, `${x:t:r}`, `$x:s/a/b/`.
import { isExact, isKnown, STAR, UNKNOWN } from "../marks.js";
import { baseName, parentOf } from "../paths.js";
import { absolutePath } from "../record/files.js";
import type { Shell } from "../state/shell.js";
import { hasOnlyKnownSlashes } from "./transforms.js";

/** One modifier. A substitution with no last delimiter runs to the end of the text. */
const MODIFIER =
  /:(?:[gwf]|[FW](.)(?:(?!\1).){0,64}\1){0,8}(?:[aAcehlPqQrtu&]|s(.)(?:(?!\2).)*(?:\2(?:(?!\2).)*\2?|$))/sy;
const SUBSTITUTION = /^:(g?)s(.)((?:(?!\2)[^\\&])+)\2((?:(?!\2)[^\\&])*)\2?$/s;

/** A substitution with one delimiter, as in `$IMAGE:staging`. */
export const isRefused = (modifier: string): boolean => isExact(modifier) && /^:g?s(.)(?:(?!\1).)*$/s.test(modifier);

/** The modifiers that `text` starts with. */
export function modifiersOf(text: string): string[] {
  const found: string[] = [];
  MODIFIER.lastIndex = 0;
  for (let match = MODIFIER.exec(text); match; match = MODIFIER.exec(text)) found.push(match[0]);
  return found;
}

/** Where the extension starts. Undefined if a pattern may hold it. */
function dotIn(text: string): number | undefined {
  const edge = Math.max(text.lastIndexOf("."), text.lastIndexOf("/"));
  if (!isExact(text.slice(edge + 1))) return undefined;
  return text[edge] === "." ? edge : text.length;
}

function substituted(text: string, modifier: string): string {
  const [, everywhere, , from, to = ""] = SUBSTITUTION.exec(modifier) ?? [];
  if (from === undefined || !isExact(text + modifier) || text.length * to.length > 1e5) return UNKNOWN;
  return everywhere ? text.replaceAll(from, () => to) : text.replace(from, () => to);
}

export function modified(shell: Shell, text: string, modifier: string): string {
  shell.budget.spendOnText(text.length);
  if (!isKnown(text)) return UNKNOWN;
  const dot = dotIn(text);
  switch (modifier) {
    case ":h":
      return text.endsWith(STAR + STAR) ? text : parentOf(text);
    case ":t":
      return hasOnlyKnownSlashes(baseName(text)) ? baseName(text).replace("/", "") : UNKNOWN;
    case ":r":
      return dot === undefined ? UNKNOWN : text.slice(0, dot);
    case ":e":
      return dot === undefined ? UNKNOWN : text.slice(dot + 1);
    case ":l":
      return text.toLowerCase();
    case ":u":
      return text.toUpperCase();
    case ":a":
    case ":A":
    case ":P":
      return text === "" && modifier !== ":P"
        ? ""
        : modifier !== ":a" && shell.links
          ? UNKNOWN
          : absolutePath(shell, text);
    default:
      return substituted(text, modifier);
  }
}
