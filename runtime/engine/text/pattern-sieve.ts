import type { Pattern } from "../compiled.js";
import { needsOfRegex } from "./literals.js";
import { Sieve } from "./sieve.js";

/** Finds the few patterns that a text could match. */
export type PatternSieve<Owner> = Sieve<{ owner: Owner; pattern: Pattern }>;

export const patternSieve = <Owner>(owned: readonly [Owner, Pattern[] | undefined][]): PatternSieve<Owner> =>
  new Sieve(
    owned.flatMap(([owner, patterns = []]) => patterns.map((pattern) => ({ owner, pattern }))),
    ({ pattern }) => needsOfRegex(pattern.text),
  );
