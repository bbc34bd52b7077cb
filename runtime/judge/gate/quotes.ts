import { clip, collapse } from "../text.js";

/** A shorter text may stand in a reason by chance. */
const MIN_WHOLE = 8;
/** A judge may name a file or a host, but not copy out a passage. */
const MIN_PART = 40;
/** More than any reason keeps, once its quotes are gone. */
const MAX_READ = 4000;

/** `reason` with `[…]` for each of `sources` that it repeats, whole or in a long part, as it is or as JSON. */
export function blankQuotes(reason: string, sources: readonly string[]): string {
  const spellings = sources
    .flatMap((source) => [source, JSON.stringify(source).slice(1, -1)])
    .map(collapse)
    .filter(({ length }) => length >= MIN_WHOLE)
    .sort((one, other) => other.length - one.length);
  const text = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[…]"), clip(reason, MAX_READ));
  const long = spellings.filter(({ length }) => length > MIN_PART).join("\n");
  let result = "";
  let quotedUpTo = -1;
  for (let at = 0; at < text.length; at++) {
    if (at + MIN_PART <= text.length && long.includes(text.slice(at, at + MIN_PART))) {
      if (at > quotedUpTo) result += "[…]";
      quotedUpTo = at + MIN_PART;
    } else if (at >= quotedUpTo) result += text[at];
  }
  return result;
}
