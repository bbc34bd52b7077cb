import type { RequiredLiterals } from "./prefilter.js";

const MOST_ALTERNATIVES = 24;
const MOST_NEEDS = 4;
/** So common that looking for it costs more than it saves. */
const COMMON = /^[\w./-]$/;
const FEW_MARKS = /^\[[!-%&-,:-@`{-~]{1,4}\]$/;
const QUANTIFIER = /[*+?]|\{\d*,?\d*\}/y;
const GROUP_START = /\((?:\?(?::|P?<\w+>|>|[aimsu]*(?:-[ims]+)?:))?(?!\?)/y;
const CHARACTER_CLASS = /\[\^?\]?(?:\\.|[^\]\\])*\]/sy;
/** With whatever digits or name belong to it, and perhaps more: losing a literal is safe, and inventing one is not. */
const LETTER_ESCAPE = /\\(?:[xuU][\da-fA-F]*|\d+|[NpP]\{[^}]*\}|k<\w+>|c.|[a-zA-Z])/y;

/**
 * The literals that every match holds, read from a regex in Python's dialect; none if they cannot be told.
 * Sound for ASCII subjects. Most rules are ruled out this way without their regex ever being compiled.
 */
export function literalsOfRegex(regex: string): RequiredLiterals {
  if (/\(\?[a-z]*x|\(\?#|\(\?\(/.test(regex)) return [];
  let at = 0;

  const take = (token: RegExp): string | undefined => {
    token.lastIndex = at;
    const text = token.exec(regex)?.[0];
    at += text?.length ?? 0;
    return text;
  };

  /** One literal character, or what something else needs. */
  const atom = (): string | RequiredLiterals => {
    const char = regex.charAt(at);
    if (char === "(") {
      const consumes = take(GROUP_START) !== undefined;
      if (!consumes) at += 2;
      const inside = alternatives();
      at++;
      return consumes ? inside : [];
    }
    const members = char === "[" ? take(CHARACTER_CLASS) : undefined;
    if (members) return FEW_MARKS.test(members) ? [[...members.slice(1, -1)]] : [];
    if (char === "\\" && take(LETTER_ESCAPE)) return [];
    at += char === "\\" ? 2 : 1;
    const literal = regex.charAt(at - 1);
    return (char !== "\\" && ".^$".includes(char)) || literal <= " " || literal > "~" ? [] : literal.toLowerCase();
  };

  const sequence = (): RequiredLiterals => {
    const needs: (readonly string[])[] = [];
    let run = "";
    while (at < regex.length && regex[at] !== "|" && regex[at] !== ")") {
      const item = atom();
      const quantifier = take(QUANTIFIER);
      if (quantifier && (regex[at] === "?" || regex[at] === "+")) at++;
      const isRequired = quantifier === undefined || /^\+|^\{0*[1-9]/.test(quantifier);
      if (isRequired && typeof item === "string") run += item;
      else if (isRequired && typeof item !== "string") needs.push(...item);
      if (quantifier === undefined && typeof item === "string") continue;
      needs.push([run]);
      run = "";
    }
    return mostSelective([...needs, [run]]);
  };

  /** A match meets the first need of some branch, and its second, and so on. */
  const alternatives = (): RequiredLiterals => {
    const branches = [sequence()];
    while (regex[at] === "|") {
      at++;
      branches.push(sequence());
    }
    if (branches.some((needs) => needs.length === 0)) return [];
    const most = Math.max(...branches.map((needs) => needs.length));
    return mostSelective(
      Array.from({ length: most }, (_, rank) => [
        ...new Set(branches.flatMap((needs) => needs[Math.min(rank, needs.length - 1)] ?? [])),
      ]),
    );
  };

  return alternatives();
}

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
