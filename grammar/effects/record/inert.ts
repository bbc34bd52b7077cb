import type { Located, Word, WordPart } from "../../syntax/tree.js";
import type { Arg } from "../state/shell.js";
import type { Origin } from "../state/value.js";
import type { Span } from "../types.js";

export const spansOf = (nodes: readonly Located[]): Span[] => nodes.map(({ start, end }) => [start, end]);

function markParts(origin: Origin, parts: readonly WordPart[], from: number, prose: boolean): void {
  for (const part of parts) {
    if (part.type === "double-quoted") markParts(origin, part.parts, from, prose);
    else if (part.type !== "literal" && part.type !== "quoted") continue;
    else if (part.end > from && (!prose || /\s/.test(part.text)))
      origin.inert.push([Math.max(part.start, from), part.end]);
  }
}

/** Keeps a word from `exec` patterns, which see `shown` in its place. */
export function hide(origin: Origin, arg: Arg, shown = ""): void {
  const whole = arg.whole ?? arg;
  const flag = whole === arg ? "" : whole.text.slice(0, whole.text.length - arg.text.length);
  whole.shown = flag + shown;
  if (whole.word) markInert(origin, whole.word, flag.length);
}

/** Marks a word's plain text as data, past its first `offset` characters. Substitutions in it stay. */
export const markInert = (origin: Origin, word: Word, offset = 0): void =>
  markParts(origin, word.parts, word.start + offset, false);

/** For a word that is only stored: `X=0` may matter to a rule, but a sentence is data until something runs it. */
export const markProse = (origin: Origin, word: Word): void => markParts(origin, word.parts, word.start, true);

export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  let last: Span | undefined;
  for (const span of spans.sort((first, second) => first[0] - second[0])) {
    if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1]);
    else {
      last = [span[0], span[1]];
      merged.push(last);
    }
  }
  return merged;
}

export function withoutInert({ text, inert }: Origin): string {
  let kept = "";
  let from = 0;
  for (const [start, end] of mergeSpans(inert)) {
    kept += `${text.slice(from, start)} `;
    from = end;
  }
  return kept + text.slice(from);
}
