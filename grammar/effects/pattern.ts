// Shell patterns against known text, without backtracking. A pattern's live characters are marks.
import { BRACKET, isGlob, isKnown, QUESTION, STAR, withoutGlobs } from "./marks.js";

type Token = typeof STAR | ((char: string) => boolean);

const MAX_COMPARISONS = 200_000;

const CLASSES: Record<string, string> = {
  alpha: "a-zA-Z",
  digit: "0-9",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  space: "\\s",
  blank: " \\t",
  xdigit: "0-9a-fA-F",
  punct: "!-/:-@\\[-`{-~",
};
const BRACKET_BODY = /^([!^]?)(\]?(?:\[:\w+:\]|[^\]])*)\]/;

function bracketTest(negated: boolean, body: string): Token | undefined {
  let understood = true;
  const source = body.replace(/\[:(\w+):\]|[\\\]^[]/g, (text, name?: string) => {
    if (name === undefined) return `\\${text}`;
    understood &&= Object.hasOwn(CLASSES, name);
    return CLASSES[name] ?? "";
  });
  try {
    const set = new RegExp(`[${source}]`);
    return understood ? (char: string): boolean => set.test(char) !== negated : undefined;
  } catch {
    return undefined;
  }
}

function tokenize(pattern: string): Token[] | undefined {
  const tokens: Token[] = [];
  for (let at = 0; at < pattern.length; at++) {
    const mark = pattern[at] as string;
    const bracket = mark === BRACKET ? BRACKET_BODY.exec(withoutGlobs(pattern.slice(at + 1))) : null;
    if (bracket) {
      const test = bracketTest(bracket[1] !== "", bracket[2] ?? "");
      if (!test) return undefined;
      tokens.push(test);
      at += bracket[0].length;
    } else if (mark === STAR) tokens.push(STAR);
    else if (mark === QUESTION) tokens.push(() => true);
    else tokens.push((char) => char === (mark === BRACKET ? "[" : mark));
  }
  return tokens;
}

/** The lengths of the starts (or ends) of `text` that match, shortest first. Undefined if that cannot be told. */
export function matchLengths(pattern: string, text: string, side: "start" | "end"): number[] | undefined {
  if (!isKnown(pattern)) return undefined;
  if (!isGlob(pattern))
    return (side === "start" ? text.startsWith(pattern) : text.endsWith(pattern)) ? [pattern.length] : [];
  if (pattern.length * (text.length + pattern.length) > MAX_COMPARISONS) return undefined;
  const tokens = tokenize(pattern);
  if (!tokens) return undefined;
  if (side === "end") tokens.reverse();
  const lengths: number[] = [];
  let states = new Set([0]);
  for (let length = 0; states.size > 0; length++) {
    for (const state of states) if (tokens[state] === STAR) states.add(state + 1);
    if (states.has(tokens.length)) lengths.push(length);
    const char = text[side === "start" ? length : text.length - 1 - length];
    if (char === undefined) break;
    const next = new Set<number>();
    for (const state of states) {
      const token = tokens[state];
      if (token === STAR) next.add(state);
      else if (token?.(char)) next.add(state + 1);
    }
    states = next;
  }
  return lengths;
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
