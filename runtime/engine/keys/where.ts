import { expandBraces } from "../../../grammar/braces.js";
import type { Span } from "../../../grammar/effects/types.js";
import { matchesGlob, parseGlob } from "../../../grammar/glob.js";
import type { Activity } from "../activity/activity.js";
import type { Subject } from "../activity/subject.js";
import { factOf } from "../facts/ask.js";
import { INPUT_PREFIX } from "../facts/event.js";
import type { Fact } from "../facts/fact.js";
import { factsAmong } from "../facts/index.js";
import { memo } from "../memo.js";
import { parsePathGlobs, SubjectPath } from "../paths/glob.js";
import { covers } from "../paths/match.js";
import { bySign, type KeyTest } from "./key-test.js";

export type Where = Record<string, string[]>;

type Test = (value: string, activity: Activity) => boolean;

function wordTests(entry: string, fold = (text: string): string => text): Test[] {
  return expandBraces(fold(entry)).map((text) => {
    const glob = parseGlob(text, true);
    return (value) => matchesGlob(glob, fold(value));
  });
}

const pathTests = (entry: string): Test[] =>
  parsePathGlobs(entry).map(
    (glob) =>
      (value, { anchors }) =>
        covers(glob, new SubjectPath(value, false, "self", false, false), anchors, "self"),
  );

const exactTests = bySign((entry) => wordTests(entry));

const TESTS: Record<Fact["kind"], (entries: string[]) => { wanted: Test[]; excused: Test[] }> = {
  word: exactTests,
  flag: exactTests,
  caseless: bySign((entry) => wordTests(entry, (text) => text.toLowerCase())),
  path: bySign(pathTests),
};

const conditionsOf = memo((where: Where) =>
  factsAmong(Object.keys(where)).map(([name, fact]) => {
    const { wanted, excused } = TESTS[fact.kind](where[name] ?? []);
    const fitting =
      (some: Test[], none: Test[]): Test =>
      (value, activity) =>
        (some.length === 0 || some.some((test) => test(value, activity))) &&
        !none.some((test) => test(value, activity));
    // Only the tool knows whether case counts in its arguments, so another case may fit, but never surely.
    const loose = name.startsWith(INPUT_PREFIX) ? TESTS.caseless(where[name] ?? []) : { wanted, excused };
    return {
      name,
      mayFit: fitting(loose.wanted, excused),
      fits: fitting(wanted, loose.excused),
      isOfEvent: "ofEvent" in fact,
    };
  }),
);

/** For a rule: one value is enough, and a fact that is not known may be any. */
const mayHold = (where: Where, subject: Subject | undefined, activity: Activity): boolean =>
  conditionsOf(where).every(
    ({ name, mayFit }) => factOf(name, subject, activity)?.some((value) => mayFit(value, activity)) ?? true,
  );

/** For an exception: each fact is known, and all its values fit. */
const surelyHolds = (where: Where, subject: Subject | undefined, activity: Activity): boolean =>
  conditionsOf(where).every(({ name, fits }) => {
    const values = factOf(name, subject, activity) ?? [];
    return values.length > 0 && values.every((value) => fits(value, activity));
  });

/** Doubt about a command leaves these facts as they are. */
const ofEvent = memo((where: Where): Where => {
  const kept = conditionsOf(where).filter(({ isOfEvent }) => isOfEvent);
  return Object.fromEntries(kept.map(({ name }) => [name, where[name] ?? []]));
});

/** The calls that a hit in a text may be about. Where there are none, it is about the event. */
function subjectsAt(span: Span | undefined, activity: Activity): (Subject | undefined)[] {
  const near = span ? activity.foundAt("exec", span) : [];
  const calls = near.length > 0 ? near : activity.found("exec");
  return calls.length > 0 ? calls : [undefined];
}

export const where: KeyTest<Where> = {
  standsAlone: true,
  excusesText: true,
  keeps: (value, subject, _, activity) => mayHold(value, subject, activity),
  keepsInText: (value, span, activity) =>
    activity.doubtOn("exec")
      ? mayHold(ofEvent(value), undefined, activity)
      : subjectsAt(span, activity).some((subject) => mayHold(value, subject, activity)),
  keepsInRawText: (value, _, activity) => mayHold(ofEvent(value), undefined, activity),
  surelyHolds,
  surelyHoldsInText: (value, span, activity) =>
    (!activity.doubtOn("exec") || conditionsOf(value).every(({ isOfEvent }) => isOfEvent)) &&
    subjectsAt(span, activity).every((subject) => surelyHolds(value, subject, activity)),
};
