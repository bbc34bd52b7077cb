// The one test for exponential time, so that `build` refuses just what `lint` reports.
import { createRequire } from "node:module";
import type { Pattern } from "../../runtime/engine/compiled.js";
import { memo } from "../../runtime/engine/memo.js";
import { type Ambiguity, ambiguitiesOf } from "./ambiguity.js";
import { TooComplex } from "./automaton.js";
import { plainForm, repeatsGroup } from "./plain-form.js";
import { stalls } from "./stalls.js";

const ROUNDS = 40;
const STALL_MS = 200;
const RECHECK_LIMIT_MS = 4000;
/** A regex backtracks only where it fails, and one of these endings nearly always makes it fail. */
const ENDINGS = ["", "!", "\0", " ", "\n!", "a"];

/** A JavaScript expression for a short text that stalls the regex, if there is one. */
export const exponentialAttack = memo((pattern: Pattern): string | undefined => {
  const form = plainForm(pattern);
  if (!repeatsGroup(form)) return undefined;
  try {
    const ambiguities = ambiguitiesOf(form);
    if (ambiguities.length === 0) return undefined;
    return provenAttack(pattern, ambiguities) ?? deepAttack(pattern);
  } catch (error) {
    if (error instanceof TooComplex) return deepAttack(pattern);
    throw error;
  }
});

function provenAttack(pattern: Pattern, ambiguities: Ambiguity[]): string | undefined {
  const { source, flags } = plainForm(pattern);
  const regex = new RegExp(source, flags);
  for (const { prefix, pump, ahead = "" } of ambiguities) {
    const ending = [...ENDINGS, `!${ahead}`].find((each) =>
      stalls(regex, prefix + pump.repeat(ROUNDS) + each, STALL_MS),
    );
    if (ending === undefined) continue;
    const parts = [JSON.stringify(prefix), `${JSON.stringify(pump)}.repeat(${ROUNDS})`, JSON.stringify(ending)];
    return parts.filter((part) => part !== '""').join(" + ");
  }
  return undefined;
}

/** An assertion may rule out the plain attack and leave another. recheck takes a second or more to find it. */
function deepAttack(pattern: Pattern): string | undefined {
  const { source, flags } = plainForm(pattern);
  const { checkSync }: typeof import("recheck") = createRequire(import.meta.url)("recheck");
  const result = checkSync(source, flags, { timeout: RECHECK_LIMIT_MS, randomSeed: 0 });
  if (result.status !== "vulnerable") return undefined;
  // Where it can only fuzz, it may take exponential time for less.
  return result.complexity.type === "exponential" ? result.attack.pattern : provenAttack(pattern, result.attack.pumps);
}
