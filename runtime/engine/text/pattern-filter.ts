import type { Pattern } from "../compiled.js";
import { Prefilter } from "./prefilter.js";

/** Finds the few patterns that a text could match. */
export type PatternFilter<Owner> = Prefilter<{ owner: Owner; pattern: Pattern }>;

export const patternFilter = <Owner>(owned: readonly [Owner, Pattern[] | undefined][]): PatternFilter<Owner> =>
  new Prefilter(
    owned.flatMap(([owner, patterns = []]) => patterns.map((pattern) => ({ owner, pattern }))),
    ({ pattern }) => pattern.literals ?? [],
  );
