import type { Pattern } from "../../runtime/engine/compiled.js";
import { caselessBackreference, ignoresCaseThroughout, refuseDifferences } from "./differences.js";
import { emitRegex } from "./emit.js";
import { requiredLiterals } from "./literals.js";
import { parseRegex } from "./parse.js";
import { descendants, type Group, type Node, RegexError, widthOf } from "./tree.js";

export interface Refusal {
  error: string;
  help: string;
  /** A UTF-16 index into the pattern's text. */
  offset: number;
}

export interface TranslatedPattern extends Pattern {
  /** The same regex for text that is all ASCII: shorter, and far quicker to compile. */
  ascii: { source: string; flags: string };
}

/** A JavaScript regex that finds a match just where Python's `re.search` does, with flags `is` (or `i`). */
export function translatePattern(text: string, options: { dotAll?: boolean } = {}): TranslatedPattern | Refusal {
  try {
    const root = parseRegex(text, options.dotAll === false ? "i" : "is");
    refuseDifferences(root);
    const ascii = ignoresCaseThroughout(root)
      ? { source: emitRegex(root, "ascii-ignoring-case"), flags: "is" }
      : { source: emitRegex(root, "ascii"), flags: "s" };
    new RegExp(ascii.source, ascii.flags);
    const flags = caselessBackreference(root) ? "isu" : "su";
    return { text, source: unicodeSource(root), flags, ascii, literals: requiredLiterals(root.branches) };
  } catch (error) {
    if (error instanceof RegexError) return { error: error.message, help: error.help, offset: error.offset };
    if (!(error instanceof RangeError || error instanceof SyntaxError)) throw error;
    return { error: "it is too large", help: "split it into several patterns", offset: 0 };
  }
}

const assertsAbsence = (node: Node): boolean =>
  node.type === "look" ? node.negated : node.type === "anchor" && node.kind === "no-boundary";

function unicodeSource(root: Group): string {
  const source = emitRegex(root, "unicode");
  // V8 tries an empty match between the halves of a surrogate pair too, where it sees no character on either side.
  return widthOf(root)[0] === 0 && descendants(root).some(assertsAbsence) ? `(?<=^|.)(?:${source})` : source;
}
