import { ANY_TEXT, type Glob, globsOverlap, includesGlob, type Token, tokensOverlap } from "../../../grammar/glob.js";
import { ANY_DEPTH, type Anchors, isNamed, type PathGlob, type PathTarget, type Segment } from "./glob.js";

/** What of an effect a pattern hits, and so what an excuse has to cover: the path itself, or things beneath it too. */
export type Hit = "self" | "beneath";

// A state of the walk is a place in the pattern, and these facts about the way there.
/** The path has a name that follows the pattern's `**`, and not merely a wildcard that could match it. */
const NAME_MATCHED = 1;
/** A bare wildcard stood for a name in the folder of a `dir/**` pattern. */
const STAR_FOR_NAME = 2;
/** The effect's `**` stood for a name in the pattern. */
const DEPTH_FOR_NAME = 4;
/** The pattern's `**` has taken a name, so the walk has left the anchored part. */
const PAST_ANCHOR = 8;
const PLACE = 16;

const placeOf = (state: number): number => state >> 4;

/** With `deep`, as inside `from:`, a tree holds whatever a floating pattern names. */
export function hitOf(glob: PathGlob, target: PathTarget, anchors: Anchors, deep: boolean): Hit | undefined {
  if (glob.folder && !target.container && target.segments.every(isLiteral)) {
    if (liesIn(glob, glob.folder, target.segments, anchors)) return target.reach === "self" ? "self" : "beneath";
    if (target.reach === "self") return undefined;
  }
  if (glob.segments.length > 0 && !namesCanMeet(glob.segments[glob.segments.length - 1], target)) return undefined;
  let hit: Hit | undefined;
  for (const root of anchors[glob.anchor]) {
    const pattern = patternOf(root, glob);
    const found = walk(pattern, glob.floats, target, deep);
    if (found && target.container && pattern.at(-1) === ANY_DEPTH) {
      const { reach, dotfiles, container } = target;
      const parent = { segments: target.segments.slice(0, -1), reach, dotfiles, container };
      if (!walk(pattern, glob.floats, parent, deep)) continue;
    }
    if (found === "beneath") return found;
    hit ??= found;
  }
  return hit;
}

const patternOf = (root: readonly Segment[], { segments }: PathGlob): Segment[] =>
  root.length === 0 ? segments : [...root, ...segments];

const isLiteral = (segment: Segment): boolean => typeof segment === "string";

const spellsAt = (names: readonly string[], segments: Segment[], from: number): boolean =>
  names.every((name, at) => segments[from + at] === name);

const liesIn = ({ anchor }: PathGlob, folder: string[], segments: Segment[], anchors: Anchors): boolean =>
  anchors[anchor].some((root) => spellsAt(root, segments, 0) && spellsAt(folder, segments, root.length));

/** A quick test before the walk: a pattern that ends in a name hits a single path only by that path's last name. */
function namesCanMeet(wanted: Segment | undefined, { segments, reach }: PathTarget): boolean {
  const name = segments[segments.length - 1];
  if (reach !== "self" || !wanted || !name || takesAll(name)) return true;
  return globsOverlap(name, wanted);
}

export const isStar = (segment: Segment | undefined): boolean =>
  typeof segment === "object" && segment?.tokens.length === 1 && segment.tokens[0] === ANY_TEXT;

const takesAll = (segment: Segment | undefined): boolean => segment === ANY_DEPTH || isStar(segment);

const picksSome = (segment: Segment | undefined): boolean => !takesAll(segment);

/** How many plain names both begin with; -1 if they part at one. */
function sharedStart(pattern: Segment[], segments: Segment[]): number {
  const most = Math.min(pattern.length, segments.length);
  for (let at = 0; at < most; at++) {
    if (typeof pattern[at] !== "string" || typeof segments[at] !== "string") return at;
    if (pattern[at] !== segments[at]) return -1;
  }
  return most;
}

/** Matches a pattern against a path that may itself hold wildcards, one name at a time, keeping every state that fits. */
function walk(pattern: Segment[], floats: boolean, target: PathTarget, deep: boolean): Hit | undefined {
  const { segments, reach } = target;
  const end = pattern.length;
  const shared = sharedStart(pattern, segments);
  if (shared < 0) return undefined;
  const firstAnyDepth = pattern.indexOf(ANY_DEPTH);
  const anchoredEnd = firstAnyDepth < 0 ? end : firstAnyDepth;
  const isFolder = end > 0 && takesAll(pattern[end - 1]);
  const needed = pattern.findLastIndex(isNamed) > anchoredEnd ? NAME_MATCHED : 0;
  const isWhole = (state: number): boolean => state >= end * PLACE && (state & (needed | STAR_FOR_NAME)) === needed;
  // From here on the effect takes everything, which is as good as naming the folder: `rm -rf ~/*`.
  const contentsStart = segments.findLastIndex(picksSome) + 1;
  const emptiesFolder = reach === "tree" || segments.includes(ANY_DEPTH, contentsStart);

  let states = entered([], pattern, shared * PLACE);
  for (let at = shared; at < segments.length; at++) {
    const segment = segments[at] as Segment;
    if (at >= contentsStart && emptiesFolder && states.some((state) => isWhole(state & ~STAR_FOR_NAME)))
      return "beneath";
    const next: number[] = [];
    if (segment === ANY_DEPTH) skipAnyDepth(next, states, pattern, isFolder);
    else {
      for (const state of states) {
        const place = placeOf(state);
        const wanted = pattern[place];
        if (wanted === ANY_DEPTH) {
          if (!(state & STAR_FOR_NAME)) entered(next, pattern, state | PAST_ANCHOR);
        } else if (wanted !== undefined && overlaps(segment, wanted, target.dotfiles)) {
          const facts = factsOf(segment, wanted, place > anchoredEnd, isFolder, state);
          // `apps/*/db` is after `apps/api/db`: a name that is spelled after the wildcard shows it to be no chance.
          const kept = isLiteral(segment) && isNamed(wanted) ? state & ~STAR_FOR_NAME : state;
          if (facts !== undefined) entered(next, pattern, (kept | facts) + PLACE);
        }
      }
    }
    if (next.length === 0) return undefined;
    states = next;
  }

  const whole = states.some(isWhole);
  if (reach === "self") return whole ? "self" : undefined;
  const reachesBeneath = states.some((state) => {
    const place = placeOf(state);
    if (place === end) return isWhole(state) && pattern[end - 1] === ANY_DEPTH;
    if (reach === "within") return place === end - 1 && isFolder && isWhole(state + PLACE);
    if (deep) return true;
    if (place <= anchoredEnd) return !floats && !(state & PAST_ANCHOR);
    return Boolean(state & NAME_MATCHED) && typeof pattern[place - 1] === "string";
  });
  if (reachesBeneath) return "beneath";
  return states.some((state) => isWhole(reach === "tree" ? state & ~STAR_FOR_NAME : state)) ? "self" : undefined;
}

/** Adds a state, and the one after it where the pattern's `**` takes nothing. */
function entered(states: number[], pattern: Segment[], state: number): number[] {
  if (states.includes(state)) return states;
  states.push(state);
  return pattern[placeOf(state)] === ANY_DEPTH ? entered(states, pattern, state + PLACE) : states;
}

function skipAnyDepth(next: number[], states: number[], pattern: Segment[], isFolder: boolean): void {
  for (const state of states) entered(next, pattern, state);
  // The list grows while it is walked, one place at a time.
  for (const state of next) {
    const wanted = pattern[placeOf(state)];
    if (wanted === undefined || wanted === ANY_DEPTH || (isFolder && isNamed(wanted))) continue;
    entered(next, pattern, (state | (isNamed(wanted) ? DEPTH_FOR_NAME : 0)) + PLACE);
  }
}

function overlaps(segment: Glob, wanted: Glob, dotfiles: boolean): boolean {
  const skipsDotfiles = !dotfiles && typeof segment !== "string" && segment.prefix === "";
  return !(skipsDotfiles && prefixOf(wanted).startsWith(".")) && globsOverlap(segment, wanted);
}

/** What a step over two names that overlap adds to the state; undefined if the overlap is mere chance. */
function factsOf(segment: Glob, wanted: Glob, floating: boolean, isFolder: boolean, state: number): number | undefined {
  if (!isNamed(wanted)) return 0;
  if (typeof segment === "string" || resembles(segment, wanted)) return floating ? NAME_MATCHED : 0;
  if (!segment.hasLiteral) return isFolder ? STAR_FOR_NAME : 0;
  // `find ~ -name '*.py'` could match an `id_.py`, but is not looking for `~/.ssh/id_*`.
  return state & DEPTH_FOR_NAME && typeof wanted !== "string" ? undefined : 0;
}

const prefixOf = (glob: Glob): string => (typeof glob === "string" ? glob : glob.prefix);

/** Two globs that overlap begin with the same literal, or have the same extension. */
function resembles(one: Glob, other: Glob): boolean {
  if (prefixOf(one) !== "" && prefixOf(other) !== "") return true;
  const [mine, theirs] = [extensionOf(one), extensionOf(other)];
  return mine.length > 0 && mine[0] === theirs[0] && tokensOverlap(mine, theirs);
}

/** What follows the last dot, if it begins with a literal. */
export function extensionOf(glob: Glob): Token[] {
  const tokens = typeof glob === "string" ? glob.split("") : glob.tokens;
  const dot = tokens.lastIndexOf(".");
  return dot >= 0 && typeof tokens[dot + 1] === "string" ? tokens.slice(dot + 1) : [];
}

/** The glob matches every path that the hit may be about. */
export function covers(glob: PathGlob, { segments }: PathTarget, anchors: Anchors, hit: Hit): boolean {
  if (glob.folder) return liesIn(glob, glob.folder, segments, anchors);
  if (hit === "beneath" && !coversDescendants(glob.segments)) return false;
  const [wantedName, name] = [glob.segments.at(-1), segments.at(-1)];
  if (wantedName && name && !includesGlob(wantedName, name)) return false;
  return anchors[glob.anchor].some((root) => {
    const pattern = patternOf(root, glob);
    let states = entered([], pattern, 0);
    for (const segment of segments) {
      const next: number[] = [];
      for (const state of states) {
        const wanted = pattern[placeOf(state)];
        if (wanted === ANY_DEPTH) entered(next, pattern, state);
        else if (wanted !== undefined && segment !== ANY_DEPTH && includesGlob(wanted, segment)) {
          entered(next, pattern, state + PLACE);
        }
      }
      states = next;
    }
    return states.includes(pattern.length * PLACE);
  });
}

const coversDescendants = (pattern: Segment[]): boolean =>
  pattern.at(-1) === ANY_DEPTH || (pattern.at(-2) === ANY_DEPTH && isStar(pattern.at(-1)));
