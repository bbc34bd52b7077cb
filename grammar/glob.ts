// Globs over one name or word. Nothing here becomes a regex, so no input can make matching blow up.

export const ANY_TEXT = 0;
export const ANY_CHARACTER = 1;

interface CharacterClass {
  negated: boolean;
  members: string;
}

/** A string is one literal character. */
export type Token = string | typeof ANY_TEXT | typeof ANY_CHARACTER | CharacterClass;

export interface Wildcard {
  tokens: Token[];
  /** The literal text at each end. */
  prefix: string;
  suffix: string;
  hasLiteral: boolean;
  /** Its only wildcard is `*`. */
  starsOnly: boolean;
}

/** A glob without wildcards is just its text. */
export type Glob = string | Wildcard;

const CLASS = /\[([!^]?)(\]?(?:\[:\w+:\]|[^\]]){0,256})\]/y;

/** `escapes` is for rules, where a backslash quotes the next character. */
export function parseGlob(text: string, escapes: boolean): Glob {
  if (!/[*?[\\]/.test(text)) return text;
  const { length } = text;
  const tokens: Token[] = [];
  for (let at = 0; at < length; at++) {
    const char = text.charAt(at);
    if (char === "[") {
      CLASS.lastIndex = at;
      const [whole, negation, members] = CLASS.exec(text) ?? [];
      tokens.push(members ? classToken(members, Boolean(negation), escapes) : char);
      if (whole && members) at += whole.length - 1;
    } else if (char === "*") {
      if (tokens.at(-1) !== ANY_TEXT) tokens.push(ANY_TEXT);
    } else if (char === "?") tokens.push(ANY_CHARACTER);
    else tokens.push(escapes && char === "\\" && at + 1 < length ? text.charAt(++at) : char);
  }
  const first = tokens.findIndex(isWild);
  if (first < 0) return tokens.join("");
  return {
    tokens,
    prefix: tokens.slice(0, first).join(""),
    suffix: tokens.slice(tokens.findLastIndex(isWild) + 1).join(""),
    hasLiteral: !tokens.every(isWild),
    starsOnly: tokens.every((token) => token === ANY_TEXT || !isWild(token)),
  };
}

const isWild = (token: Token): boolean => typeof token !== "string";

function classToken(members: string, negated: boolean, inRule: boolean): Token {
  // Case is folded before a path is matched, and a command's `[!E]` must still reach `e`.
  if (members.includes("[:") || (negated && !inRule)) return ANY_CHARACTER;
  return members.length === 1 && !negated ? members : { negated, members };
}

function admits(token: Token | undefined, char: string): boolean {
  if (typeof token !== "object") return token === char || token === ANY_CHARACTER;
  const { members, negated } = token;
  for (let at = 0; at < members.length; at++) {
    const from = members.charAt(at);
    const isRange = members[at + 1] === "-" && at + 2 < members.length;
    if (isRange) at += 2;
    if (char >= from && char <= members.charAt(at)) return !negated;
  }
  return negated;
}

export function matchesGlob(glob: Glob, text: string): boolean {
  if (typeof glob === "string") return glob === text;
  if (glob.starsOnly && !glob.hasLiteral) return true;
  const { prefix, suffix, tokens } = glob;
  if ((prefix !== "" && !text.startsWith(prefix)) || (suffix !== "" && !text.endsWith(suffix))) return false;
  const spelled = prefix.length + suffix.length;
  return glob.starsOnly && tokens.length === spelled + 1 ? text.length >= spelled : spans(tokens, text);
}

/** Everything that `inner` matches, `outer` matches too. When in doubt, false. */
export function includesGlob(outer: Glob, inner: Glob): boolean {
  if (typeof inner === "string") return matchesGlob(outer, inner);
  return typeof outer !== "string" && spans(outer.tokens, inner.tokens);
}

function spans(outer: readonly Token[], inner: ArrayLike<Token>): boolean {
  const { length } = inner;
  let next = 0;
  let star = -1;
  let resume = 0;
  for (let at = 0; at < length; ) {
    if (outer[next] === ANY_TEXT) {
      star = next++;
      resume = at;
    } else if (includesToken(outer[next], inner[at])) {
      at++;
      next++;
    } else if (star < 0) return false;
    else {
      at = ++resume;
      next = star + 1;
    }
  }
  return next === outer.length || (next === outer.length - 1 && outer[next] === ANY_TEXT);
}

function includesToken(outer: Token | undefined, inner: Token | undefined): boolean {
  if (typeof inner === "string") return admits(outer, inner);
  if (outer === ANY_CHARACTER) return inner !== ANY_TEXT;
  if (typeof outer !== "object" || typeof inner !== "object") return false;
  return outer.members === inner.members && outer.negated === inner.negated;
}

/** Some text matches both. */
export function globsOverlap(one: Glob, other: Glob): boolean {
  if (typeof one === "string") return matchesGlob(other, one);
  if (typeof other === "string") return matchesGlob(one, other);
  if (!one.prefix.startsWith(other.prefix) && !other.prefix.startsWith(one.prefix)) return false;
  if (!one.suffix.endsWith(other.suffix) && !other.suffix.endsWith(one.suffix)) return false;
  // A star in each can take in all that the other spells between its ends.
  return (one.starsOnly && other.starsOnly) || tokensOverlap(one.tokens, other.tokens);
}

export const tokensOverlap = (one: readonly Token[], other: readonly Token[]): boolean =>
  overlapEnds(one, other).has(other.length);

/** The lengths of those starts of `other` that match some text which all of `one` matches too. */
export function overlapEnds(one: readonly Token[], other: ArrayLike<Token>): Set<number> {
  let places = new Set([0]);
  for (const token of one) {
    const next = new Set<number>();
    // The set grows while it is walked, as a star takes in more.
    for (const at of places) {
      if (token === ANY_TEXT || other[at] === ANY_TEXT) {
        next.add(at);
        if (at < other.length) places.add(at + 1);
      } else if (shareCharacter(token, other[at])) next.add(at + 1);
    }
    if (next.size === 0) return next;
    places = next;
  }
  for (const at of places) if (other[at] === ANY_TEXT) places.add(at + 1);
  return places;
}

/** Such as `z-a`, which shells read in different ways. */
export const backwardsRange = (members: string): string | undefined =>
  members.match(/.-./gs)?.find((range) => range.charAt(0) > range.charAt(2));

function shareCharacter(one: Token | undefined, other: Token | undefined): boolean {
  if (one === undefined || other === undefined) return false;
  if (typeof one === "string") return admits(other, one);
  return typeof other !== "string" || admits(one, other);
}
