// The operators of `${name…}` on one string, which may itself be partly unknown or stand for a glob's matches.
import { BRACKET, isExact, isKnown, STAR, UNKNOWN } from "../marks.js";
import { matchLengths } from "../pattern.js";

const MAX_SEARCHED_LENGTH = 2_000;

/** True when no mark in `text` can stand for a slash. */
export const hasOnlyKnownSlashes = (text: string): boolean => isKnown(text) && !text.includes(STAR + STAR);

function exactEdge(text: string, side: "start" | "end"): string {
  if (side === "start") return /^[^\uFDD0-\uFDD3]*/.exec(text)?.[0] ?? "";
  let start = text.length;
  while (start > 0 && isExact(text[start - 1] as string)) start--;
  return text.slice(text[start - 1] === BRACKET ? text.lastIndexOf("]") + 1 : start);
}

export function trim(text: string, operator: string, pattern: string): string {
  const side = operator[0] === "#" ? "start" : "end";
  const longest = operator.length === 2;
  const cut = (length: number): string => (side === "start" ? text.slice(length) : text.slice(0, text.length - length));
  if (isExact(text)) {
    const lengths = matchLengths(pattern, text, side);
    return lengths ? cut(lengths.at(longest ? -1 : 0) ?? 0) : UNKNOWN;
  }
  const lastSlash = text.lastIndexOf("/");
  if (hasOnlyKnownSlashes(text.slice(lastSlash + 1))) {
    if (operator === "##" && pattern === `${STAR}/`) return text.slice(lastSlash + 1);
    if (operator === "%" && pattern === `/${STAR}`) return lastSlash < 0 ? text : text.slice(0, lastSlash);
  }
  // A shortest match that lies wholly in the known edge is the same whatever the rest is.
  const length = longest && !isExact(pattern) ? undefined : matchLengths(pattern, exactEdge(text, side), side)?.[0];
  return length === undefined ? UNKNOWN : cut(length);
}

export function replace(text: string, operator: string, pattern: string, replacement: string): string {
  // In bash 5.2 an unquoted `&` is the matched text; in earlier ones it is itself.
  if (!isExact(text) || replacement.includes("&") || text.length > MAX_SEARCHED_LENGTH) return UNKNOWN;
  if (operator === "/#" || operator === "/%") {
    const lengths = matchLengths(pattern, text, operator === "/#" ? "start" : "end");
    const length = lengths?.at(-1);
    if (length === undefined) return lengths ? text : UNKNOWN;
    return operator === "/#" ? replacement + text.slice(length) : text.slice(0, text.length - length) + replacement;
  }
  if (!isExact(pattern) && text.length * text.length * pattern.length > MAX_SEARCHED_LENGTH * 100) return UNKNOWN;
  let result = "";
  for (let at = 0; at < text.length; ) {
    const lengths = matchLengths(pattern, text.slice(at), "start");
    if (!lengths) return UNKNOWN;
    const length = lengths.at(-1) ?? 0;
    if (length > 0 && operator === "/") return result + replacement + text.slice(at + length);
    result += length > 0 ? replacement : text[at];
    at += length || 1;
  }
  return text === "" && matchLengths(pattern, "", "start")?.length && pattern !== "" ? replacement : result;
}

export function changeCase(text: string, operator: string): string {
  const convert = (part: string): string => (operator[0] === "^" ? part.toUpperCase() : part.toLowerCase());
  return operator.length === 2 ? convert(text) : convert(text.slice(0, 1)) + text.slice(1);
}

/** `${x:offset:length}`, over characters or over a list's items. */
export function slice<Item>(items: readonly Item[], offset: number, length: number | undefined): Item[] {
  const start = offset < 0 ? items.length + offset : offset;
  if (start < 0) return [];
  if (length === undefined) return items.slice(start);
  return items.slice(start, length < 0 ? length : start + length);
}
