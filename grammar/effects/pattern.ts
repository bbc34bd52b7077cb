// Shell patterns against known text. A pattern's live characters are marks.
import { ANY_CHARACTER, ANY_TEXT, backwardsRange, overlapEnds, type Token } from "../glob.js";
import { BRACKET, isGlob, isKnown, QUESTION, STAR, withoutGlobs } from "./marks.js";

const MAX_COMPARISONS = 200_000;

const CLASSES: Record<string, string> = {
  alpha: "a-zA-Z",
  digit: "0-9",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  space: " \t-\r",
  blank: " \t",
  xdigit: "0-9a-fA-F",
  punct: "!-/:-@[-`{-~",
};
const TOKEN = /\uFDD3([!^]?)(\]?(?:[[\uFDD3]:\w+:\]|[^\]])*)\]|./gs;
const NAMED_CLASS = /\[:(\w+):\]/g;

/** Undefined for a class that shells read in different ways. */
function tokenOf([text, negation, body]: RegExpMatchArray): Token | undefined {
  if (text === STAR) return ANY_TEXT;
  if (text === QUESTION) return ANY_CHARACTER;
  if (body === undefined) return text === BRACKET ? "[" : text;
  const typed = withoutGlobs(body);
  if ([...typed.matchAll(NAMED_CLASS)].some(([, name = ""]) => !Object.hasOwn(CLASSES, name))) return undefined;
  const members = typed.replace(NAMED_CLASS, (_, name: string) => CLASSES[name] ?? "");
  return backwardsRange(members) ? undefined : { negated: negation !== "", members };
}

/** The lengths of the starts (or ends) of `text` that match, shortest first. Undefined if that cannot be told. */
export function matchLengths(pattern: string, text: string, side: "start" | "end"): number[] | undefined {
  if (!isKnown(pattern)) return undefined;
  if (!isGlob(pattern))
    return (side === "start" ? text.startsWith(pattern) : text.endsWith(pattern)) ? [pattern.length] : [];
  if (pattern.length * (text.length + pattern.length) > MAX_COMPARISONS) return undefined;
  const tokens = Array.from(pattern.matchAll(TOKEN), tokenOf);
  if (!tokens.every((token) => token !== undefined)) return undefined;
  const ends = side === "start" ? overlapEnds(tokens, text) : overlapEnds(tokens.reverse(), text.split("").reverse());
  return [...ends].sort((one, other) => one - other);
}

const PLAIN_START = /^[^\uFDD1-\uFDD3]*/;
const BEFORE_PLAIN_END = /^.*[\uFDD1-\uFDD3\]]/s;

/** Most texts already differ from a pattern in its plain start or end. */
function endsFit(pattern: string, text: string): boolean {
  const start = PLAIN_START.exec(pattern)?.[0] ?? "";
  return text.startsWith(start) && text.endsWith(pattern.slice(BEFORE_PLAIN_END.exec(pattern)?.[0].length ?? 0));
}

export function matchesPattern(pattern: string, text: string): boolean | undefined {
  if (isKnown(pattern) && !endsFit(pattern, text)) return false;
  return matchLengths(pattern, text, "start")?.includes(text.length);
}
