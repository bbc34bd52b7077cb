import type { RequiredLiterals } from "./prefilter.js";

const MOST_ALTERNATIVES = 24;
const MOST_NEEDS = 4;
/** So common that looking for it costs more than it saves. */
const COMMON = /^[\w./-]$/;

/** The few lists that rule out most, best first. */
export const mostSelective = (needs: RequiredLiterals): RequiredLiterals =>
  needs
    .filter((literals) => worth(literals) > 0)
    .sort((one, other) => worth(other) - worth(one))
    .filter((literals, rank) => rank === 0 || !literals.some((literal) => COMMON.test(literal)))
    .slice(0, MOST_NEEDS);

function worth(literals: readonly string[]): number {
  if (literals.length === 0 || literals.length > MOST_ALTERNATIVES) return 0;
  const shortest = Math.min(...literals.map((literal) => literal.length));
  return shortest === 0 ? 0 : shortest + 1 / literals.length;
}
