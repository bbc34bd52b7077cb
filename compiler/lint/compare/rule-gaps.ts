import { DOUBT_REASONS } from "../../../grammar/effects/types.js";
import type { AllowlistEntry, CompiledRule, DoubtActions } from "../../../runtime/engine/compiled.js";
import { namesTargets } from "../../../runtime/engine/keys/index.js";
import { ACTIONS } from "../../../runtime/engine/types.js";
import { type Gap, isSame, narrowed, notIn } from "../../keys/gaps.js";
import { matcherGaps, selectsAsMuch } from "../../keys/matchers.js";
import { patternGaps } from "../../keys/patterns.js";

const rank = (action: string | undefined): number => (ACTIONS as readonly (string | undefined)[]).indexOf(action);

export const doubtGaps = (mine: DoubtActions = {}, theirs: DoubtActions = {}): Gap[] => {
  const reasons = DOUBT_REASONS.filter((reason) => rank(mine[reason]) < rank(theirs[reason]));
  return reasons.length > 0 ? [{ key: "on_doubt", text: `\`on_doubt\` is softer for ${reasons.join(", ")}` }] : [];
};

function flowGaps({ from: mine }: CompiledRule, { from: theirs }: CompiledRule): Gap[] {
  if (mine === undefined) return [];
  const isAsWide =
    theirs !== undefined &&
    (mine.as === undefined || mine.as === theirs.as) &&
    notIn(mine.fields, theirs.fields).length === 0 &&
    selectsAsMuch(mine, theirs);
  return narrowed("from", !isAsWide);
}

/** Where `theirs` stops or reports a call and `mine` may not, allowlists aside. */
export function ruleGaps(mine: CompiledRule, theirs: CompiledRule): Gap[] {
  const gapIf = (holds: boolean | undefined, key: string, text: string): Gap[] => (holds ? [{ key, text }] : []);
  const dropped = (key: string, words: string[]): Gap[] =>
    words.map((word) => ({ key, text: `\`${word}\` is left out` }));
  const hasOtherCondition = !isSame([mine.condition, mine.patternGroups], [theirs.condition, theirs.patternGroups]);
  return [
    ...gapIf(
      rank(mine.action) < rank(theirs.action),
      "action",
      `the action went from ${theirs.action} to ${mine.action}`,
    ),
    ...gapIf(mine.observe && !theirs.observe, "mode", "it only observes now"),
    ...gapIf(theirs.sensitive && !mine.sensitive, "sensitive", "a sub-agent's call no longer goes to the judge"),
    ...dropped("fields", notIn(mine.fields, theirs.fields)),
    ...gapIf(
      theirs.fields.length === 0 && mine.fields.length > 0,
      "fields",
      "it no longer looks at each event's own text",
    ),
    ...dropped("event_types", notIn(mine.eventTypes, theirs.eventTypes)),
    ...matcherGaps(mine, mine.always ? { where: theirs.where } : theirs),
    ...gapIf(theirs.always && !mine.always, "patterns", "it no longer matches every event"),
    ...gapIf(hasOtherCondition, "condition", "`condition` or `pattern_groups` changed"),
    ...flowGaps(mine, theirs),
    ...patternGaps("fallback", mine.fallback, theirs.fallback),
    ...doubtGaps(mine.onDoubt, theirs.onDoubt),
  ];
}

/** `wide` excuses all that `narrow` does, for as long. */
export function excusesAsMuch(wide: AllowlistEntry, narrow: AllowlistEntry): boolean {
  const lasts = wide.expires === undefined || (narrow.expires !== undefined && narrow.expires <= wide.expires);
  // An excuse has to cover all of a hit, so here a longer regex may well do more than one that it holds.
  const hasOtherPatterns = namesTargets(wide) && notIn(wide.patterns, narrow.patterns).length > 0;
  return wide.veto === narrow.veto && lasts && !hasOtherPatterns && selectsAsMuch(wide, narrow);
}

/** The entries of `mine` that excuse more than `theirs` do, and the vetoes that it lacks. */
export function allowlistGaps(mine: AllowlistEntry[] = [], theirs: AllowlistEntry[] = []): AllowlistEntry[] {
  const ofKind = (entries: AllowlistEntry[], veto: true | undefined): AllowlistEntry[] =>
    entries.filter((entry) => entry.veto === veto);
  return [
    ...notIn(ofKind(theirs, undefined), ofKind(mine, undefined), excusesAsMuch),
    ...notIn(ofKind(mine, true), ofKind(theirs, true), excusesAsMuch),
  ];
}
