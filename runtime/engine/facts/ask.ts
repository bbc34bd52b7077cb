// Finds the runs that a subject belongs to, asks a fact about them, and keeps the answer for the verdict.

import type { Call } from "../../../grammar/effects/inspection.js";
import { isExact } from "../../../grammar/effects/marks.js";
import { allOf, gitCallAt, isGit } from "../../../grammar/git/call.js";
import type { Activity } from "../activity/activity.js";
import { type CallSubject, evidenceOf, type Subject } from "../activity/subject.js";
import { isSurely } from "../keys/surely.js";
import { cached } from "../memo.js";
import { asFlag, type Fact, type Facts, type FactValues, type Occasion } from "./fact.js";
import { keyAt, valuesOf } from "./given.js";
import { factNamed } from "./index.js";

/** Each answer walks the calls before its own, so a command of thousands would cost their square. */
const MAX_ANSWERS = 1000;

const callIndexes = ({ inspection }: Activity) => new Map(inspection.calls.map((call, index) => [call, index]));

/** The found calls that a subject may belong to. Undefined for a guess from doubt, whose program is not known. */
function callsOf(subject: Subject, activity: Activity): Call[] | undefined {
  if (subject.kind === "call") {
    const found = subject.guess ? subject.target().foundCall?.() : subject.target();
    return found && [found.call];
  }
  if (subject.guess === "doubt") return undefined;
  const around = activity.foundAt("exec", subject.span) as CallSubject[];
  return around.filter(({ by }) => by === subject.by).map((call) => call.target().call);
}

/** A guess that only says again what was found has that effect's facts. */
function repeatedBy(subject: Subject | undefined, activity: Activity): Subject | undefined {
  if (subject?.guess !== "doubt" || subject.kind === "call") return undefined;
  const isSame = (found: Subject): boolean => evidenceOf(found) === evidenceOf(subject);
  const found = activity.foundAt(subject.field, subject.span).find(isSame);
  return found && isSurely(isSame, subject, activity) ? found : undefined;
}

/** Undefined if the run, or its folder, is not known. */
function occasionsOf(subject: Subject | undefined, activity: Activity): Occasion[] | undefined {
  const { inspection, context } = activity;
  const calls = subject ? callsOf(subject, activity) : [];
  if (!calls || subject?.remote) return undefined;
  const common = { activity, subject, inspection, host: context.host };
  const anywhere = inspection.directories.length > 0 ? inspection.directories : [context.cwd];
  if (calls.length === 0 && inspection.unknownDirectories.length > 0) return undefined;
  const occasions: Occasion[] =
    calls.length === 0
      ? anywhere.map((folder) => ({ ...common, folder, run: undefined, git: undefined }))
      : calls.flatMap((call) => {
          const index = activity.once(callIndexes).get(call) ?? 0;
          const git = isGit(call) ? gitCallAt(inspection, index) : undefined;
          return (call.run?.folders ?? anywhere).map((folder) => ({ ...common, folder, call, run: call.run, git }));
        });
  return occasions.length > 0 && occasions.every(({ folder }) => isExact(folder)) ? occasions : undefined;
}

/** The same whenever the same command is judged. */
function placeOf(subject: Subject | undefined, activity: Activity): string {
  if (!subject) return "event";
  const index = subject.guess ? -1 : activity.found(subject.field).indexOf(subject);
  return `${subject.field}/${index < 0 ? `guess/${subject.span?.[0] ?? ""}` : index}`;
}

const answersIn = (_: Activity) => new Map<string, Map<Subject | undefined, { values: FactValues }>>();

/** A fact about the run that a subject belongs to, or without one about the whole event. */
export function factOf(name: string, subject: Subject | undefined, activity: Activity): FactValues {
  const fact = factNamed(name);
  if (!fact) return undefined;
  if (subject && "ofEvent" in fact) return factOf(name, undefined, activity);
  const found = repeatedBy(subject, activity);
  if (found) return factOf(name, found, activity);
  const known = activity.once(answersIn).get(name);
  const kept = known?.get(subject);
  if (kept) return kept.values;
  const { facts } = activity.context.event;
  const keep = (values: FactValues): FactValues => {
    cached(activity.once(answersIn), name, () => new Map()).set(subject, { values });
    return values;
  };
  if ("ofEvent" in fact) return keep(valuesOf(facts?.[name]) ?? fact.ofEvent(activity.context));
  const own = facts?.[keyAt(name, placeOf(subject, activity))];
  if (own !== undefined) return keep(valuesOf(own));
  const occasions = occasionsOf(subject, activity);
  if (!occasions) {
    // Every word in doubt is a guess, so only what the machine added is kept.
    const values = fact.unplaced?.(activity, subject);
    return asFlag(values) ? keep(values) : values;
  }
  if ((known?.size ?? 0) >= MAX_ANSWERS) return undefined;
  if (facts?.[name] === null) return keep(undefined);
  return keep(allOf(occasions.map((occasion) => fact.of(occasion, valuesOf(facts?.[name])))));
}

function written({ kind }: Fact, values: FactValues): Facts[string] {
  if (values === undefined) return null;
  if (kind === "flag") return values.includes("true");
  return values.length === 1 ? (values[0] as string) : values;
}

/** One part may bear on the next, in a way that only the machine could tell. */
const hasParts = ({ inspection: { calls, operands, doubts } }: Activity): boolean =>
  calls.length > 1 || doubts.length > 0 || (calls.length > 0 && operands.writes.some(({ redirect }) => redirect));

/** What rules asked about. As an event's `facts`, it gives the same verdict with no machine. */
export function factsUsed(activities: readonly Activity[], before?: Facts): Facts | undefined {
  let used = before;
  for (const activity of activities) {
    for (const [name, answers] of activity.once(answersIn)) {
      const fact = factNamed(name) as Fact;
      if (fact.isInText) continue;
      const all = [...answers].map(([subject, { values }]) => [subject, written(fact, values)] as const);
      used ??= {};
      const isAgreed = new Set(all.map(([, value]) => JSON.stringify(value))).size === 1;
      used[name] = isAgreed
        ? (all[0]?.[1] ?? null)
        : written(fact, allOf([...answers.values()].map(({ values }) => values)));
      if (!("ofEvent" in fact) && (!isAgreed || hasParts(activity)))
        for (const [subject, value] of all) used[keyAt(name, placeOf(subject, activity))] = value;
    }
    // The analyser found these hosts in git's settings.
    const remotes = activity.inspection.gitRemotes;
    if (remotes && used?.["git.remote"] === undefined) used = { ...used, "git.remote": remotes };
  }
  return used;
}

/** Where a variable's value was used: a branch or a remote may be that value, so it is kept as not known. */
export const withoutTexts = (facts: Facts): Facts =>
  Object.fromEntries(Object.entries(facts).map(([name, value]) => [name, typeof value === "boolean" ? value : null]));
