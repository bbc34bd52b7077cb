import type { Span } from "../../../grammar/effects/types.js";
import type { Pattern } from "../compiled.js";
import { memo } from "../memo.js";
import { foldLookAlikes } from "./fold.js";

/** All but ASCII, dashes, arrows, ticks and other such symbols, which are no letter, digit or space and have no case. */
const BEYOND_SYMBOLS = /[^\0-\x7f\u2010-\u2027\u2030-\u205e\u2190-\u23ff\u2500-\u2775\u2794-\u2bff]/;

/** A text that many patterns will search. */
export class Haystack {
  readonly isAscii: boolean;
  /** A pattern's `ascii` form finds the same in it as the full form does. */
  readonly isSimple: boolean;

  constructor(readonly text: string) {
    this.isAscii = !/[\u0080-\uffff]/.test(text);
    this.isSimple = this.isAscii || !BEYOND_SYMBOLS.test(text);
  }

  /** Itself, and for non-ASCII text the plain text that it looks like. */
  readings(): Haystack[] {
    if (this.isAscii) return [this];
    const folded = foldLookAlikes(this.text);
    return folded === this.text ? [this] : [this, new Haystack(folded)];
  }
}

const compiled = memo(
  ({ source, flags }: Pick<Pattern, "source" | "flags">) => new RegExp(source, `${flags.replace("g", "")}g`),
);

/** The first match that starts at or after `from`. */
export function search(pattern: Pattern, haystack: Haystack, from = 0): Span | undefined {
  if (from > haystack.text.length) return undefined;
  const regex = compiled((haystack.isSimple && pattern.ascii) || pattern);
  // A Unicode regex steps back from the middle of a surrogate pair, and would find the same match for ever.
  regex.lastIndex = from > 0 && (haystack.text.codePointAt(from - 1) ?? 0) > 0xffff ? from + 1 : from;
  const match = regex.exec(haystack.text);
  return match ? [match.index, match.index + match[0].length] : undefined;
}

export const finds = (patterns: readonly Pattern[] | undefined, haystack: Haystack): boolean =>
  patterns?.some((pattern) => search(pattern, haystack)) ?? false;

export function searchAll(pattern: Pattern, haystack: Haystack): Span[] {
  const spans: Span[] = [];
  for (let span = search(pattern, haystack); span; span = search(pattern, haystack, Math.max(span[1], span[0] + 1))) {
    spans.push(span);
  }
  return spans;
}

const LEADING_ANCHOR = /^\^(?=[a-z([])/i;

/** In raw text that nothing has parsed, any word may be a program (`^name`), and any line the last (`$`). */
export const fromAnyWord = memo((pattern: Pattern): Pattern => {
  if (!/[$^]/.test(pattern.text)) return pattern;
  const namesProgram = /^\^(?:\((?:\?:)?)?[a-z]/i.test(pattern.text);
  const loosened = ({ source, flags }: Pick<Pattern, "source" | "flags">) => ({
    source: namesProgram ? source.replace(LEADING_ANCHOR, "(?<![\\w.-])") : source,
    flags: `${flags.replace("m", "")}m`,
  });
  return { text: pattern.text, ...loosened(pattern), ascii: pattern.ascii && loosened(pattern.ascii) };
});
