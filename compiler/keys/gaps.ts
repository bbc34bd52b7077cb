// Comparing two values of a key. In doubt there is a gap: `includes` is true only if it is sure.
import type { Pattern } from "../../runtime/engine/compiled.js";
import { isPositive } from "../../runtime/engine/keys/key-test.js";

/** One way in which something does less than another. */
export interface Gap {
  /** The YAML key that makes the difference. */
  key: string;
  text: string;
  /** The entry that was added there, if that is the difference. */
  added?: string;
  /** A regex that may or may not be matched in another way. */
  pattern?: Pattern;
}

type Includes<Entry> = (outer: Entry, inner: Entry) => boolean;

export const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

export const notIn = <Entry>(outers: Entry[] = [], inners: Entry[] = [], includes: Includes<Entry> = isSame): Entry[] =>
  inners.filter((inner) => !outers.includes(inner) && !outers.some((outer) => includes(outer, inner)));

const exceptions = (entries: string[] = []): string[] =>
  entries.filter((entry) => !isPositive(entry)).map((entry) => entry.slice(1));

export const missed = (key: string, entry: string): Gap => ({ key, text: `\`${entry}\` is no longer matched in full` });

export function listGaps(
  key: string,
  mine: string[] | undefined,
  theirs: string[] | undefined,
  includes: Includes<string>,
): Gap[] {
  const excepted = theirs ? notIn(exceptions(theirs), exceptions(mine), includes) : [];
  return [
    ...notIn(mine?.filter(isPositive), theirs?.filter(isPositive), includes).map((entry) => missed(key, entry)),
    ...excepted.map((entry) => ({ key, text: `\`${entry}\` is now excepted`, added: `!${entry}` })),
  ];
}

export const narrowed = (key: string, isNarrower: boolean): Gap[] =>
  isNarrower ? [{ key, text: `\`${key}\` is narrower` }] : [];
