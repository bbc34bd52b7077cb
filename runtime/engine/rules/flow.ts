// `from:` holds when data from a subject that it names reaches the subject that the rule hit.

import type { RecordedFlow } from "../../../grammar/effects/recording.js";
import type { AnyEffect } from "../../../grammar/effects/types.js";
import type { Activity } from "../activity/activity.js";
import { encloses, type Subject } from "../activity/subject.js";
import type { FlowSource } from "../compiled.js";
import { isEffectField } from "../fields.js";
import { dequoted } from "../guesses/words.js";
import { keepsHit, keepsRawHit, namesTargets } from "../keys/index.js";
import { cached, memo } from "../memo.js";
import { originsOf } from "../session/origins.js";
import { fromAnyWord, Haystack, search } from "../text/search.js";
import { type HitListener, MatcherLookup } from "./lookup.js";

/** How the data is known to get there: by a flow between found effects, or only by guessing. */
export type FlowCertainty = "found" | "guessed";

interface Sources {
  found: Set<AnyEffect | undefined>;
  /** The opaque calls that were given one. A tool's input has no id. */
  given: Set<AnyEffect | undefined>;
  /** The command spells one, on a field in doubt. */
  spelled: boolean;
}

const lookupOf = memo(
  (from: FlowSource) => new MatcherLookup([{ owner: from, matchers: from, takesAll: !namesTargets(from) }], true),
);
const newSources = (): Map<FlowSource, Sources> => new Map();

const sourcesOf = (from: FlowSource, activity: Activity): Sources =>
  cached(activity.once(newSources), from, () => sourcesIn(activity, from));

/** For a `from` with `as: code`. False if it holds for no subject of the activity. */
export function mayArriveAsCode(from: FlowSource, activity: Activity): boolean {
  const { found, given } = sourcesOf(from, activity);
  const isFromSource = (flow: RecordedFlow): boolean =>
    flow.as !== undefined && (found.has(flow.from) || given.has(flow.from));
  return activity.inspection.flows.some(isFromSource) || flowInto(undefined, from, activity) !== undefined;
}

/** `sink` is undefined for a hit in raw text. */
export function flowInto(sink: Subject | undefined, from: FlowSource, activity: Activity): FlowCertainty | undefined {
  if (sink && isOwnRequest(sink, from, activity)) return "found";
  const arriving = sink?.id ? activity.flowsInto(sink.id) : [];
  const flows = from.as ? arriving.filter(({ as }) => as === from.as) : arriving;
  if (flows.length === 0 && !mayArriveUnseen(sink, from, activity)) return undefined;

  const { found, given, spelled } = sourcesOf(from, activity);
  if (flows.some((flow) => found.has(flow.from))) return sink?.guess ? "guessed" : "found";
  if (flows.some((flow) => given.has(flow.from))) return "guessed";
  // An opaque program may pass data between any of its arguments, or use it itself.
  const isOfCall = sink?.guess === "argument" || (sink?.kind === "call" && !sink.guess);
  if (isOfCall && !from.as && given.has(sink.id)) return "guessed";

  // If the source or the sink is only a guess from doubt, the flow is guessed too.
  const sinkIsDoubtful = (sink === undefined || sink.guess === "doubt") && guessesFlows(from, activity);
  return spelled || (sinkIsDoubtful && found.size + given.size > 0) ? "guessed" : undefined;
}

/** What a program sends to a host comes from that program. */
const isOwnRequest = (sink: Subject, from: FlowSource, activity: Activity): boolean =>
  sink.kind === "host" &&
  !sink.guess &&
  !from.as &&
  from.commands !== undefined &&
  activity.foundAt("exec", sink.span).some(({ id, by }) => by === sink.by && sourcesOf(from, activity).found.has(id));

function mayArriveUnseen(sink: Subject | undefined, from: FlowSource, activity: Activity): boolean {
  const { doubts, hints } = activity.inspection;
  return from.as ? mayRunUnseenCode(activity) : doubts.length > 0 || hints.length > 0 || sink?.guess !== undefined;
}

const mayRunUnseenCode = (activity: Activity): boolean =>
  activity.hasDoubt("syntax") || activity.hasDoubt("dynamic-code");

/** False if no `from` with `as: code` can hold anywhere in the activity. */
export const mayRunData = (activity: Activity): boolean =>
  mayRunUnseenCode(activity) || activity.inspection.flows.some(({ as }) => as !== undefined);

/** Flows into code are guessed only in text that did not parse. Elsewhere the analyser has traced them. */
const guessesFlows = (from: FlowSource, activity: Activity): boolean => !from.as || activity.hasDoubt("syntax");

const isExplained = ({ field, span }: Subject, activity: Activity): boolean =>
  span !== undefined &&
  activity.foundAt(field, span).some((found) => encloses(found.span, span)) &&
  activity.doubtsAt(span).length === 0;

function sourcesIn(activity: Activity, from: FlowSource): Sources {
  const sources: Sources = { found: new Set(), given: new Set(), spelled: false };
  const lookup = lookupOf(from);
  const listener: HitListener<FlowSource> = {
    onHit(_, subject, hit) {
      if (!keepsHit(from, subject, hit, activity)) return;
      if (subject.guess === "doubt")
        sources.spelled ||= guessesFlows(from, activity) || !isExplained(subject, activity);
      else sources[subject.guess ? "given" : "found"].add(subject.id);
    },
  };
  // Where no code is unseen, the analyser has traced all that is run.
  const includesDoubt = !from.as || mayRunUnseenCode(activity);
  for (const field of from.fields) {
    if (!isEffectField(field)) continue;
    for (const subject of activity.found(field)) lookup.hits(subject, activity, listener);
    for (const subject of activity.guessed(field, lookup, includesDoubt)) {
      if (sources.spelled && subject.guess === "doubt") break;
      lookup.hits(subject, activity, listener);
    }
    if (includesDoubt && lookup.hasPatterns && activity.doubtOn(field) && keepsRawHit(from, field, activity)) {
      sources.spelled ||= rawReadings(activity).some((haystack) => {
        const candidates = lookup.patterns.begin().read(haystack.text).passed();
        return candidates.some(({ pattern }) => search(fromAnyWord(pattern), haystack));
      });
    }
  }
  addRemembered(sources, from, activity);
  return sources;
}

/** To read a file is to get all that earlier calls put into it. */
function addRemembered(sources: Sources, from: FlowSource, activity: Activity): void {
  if (!activity.context.host.session) return;
  const { flows } = activity.inspection;
  const run = from.as && !activity.hasDoubt("syntax") && new Set(flows.flatMap((flow) => (flow.as ? flow.from : [])));
  const reads = run
    ? activity.found("reads").filter(({ id }) => id && run.has(id))
    : [...activity.found("reads"), ...activity.guessed("reads")];
  for (const read of reads) {
    if (read.guess === "doubt" && isExplained(read, activity)) continue;
    if (!originsOf(read, activity).some((origin) => isSource(origin, from, activity))) continue;
    if (read.guess === "doubt") sources.spelled = true;
    else sources[read.guess ? "given" : "found"].add(read.id);
  }
}

export function isSource(subject: Subject, from: FlowSource, activity: Activity): boolean {
  if (!from.fields.includes(subject.field)) return false;
  let isHit = false;
  lookupOf(from).hits(subject, activity, {
    onHit(_, __, hit) {
      isHit ||= keepsHit(from, subject, hit, activity);
    },
  });
  return isHit;
}

/** The command as typed first, then without quotes, and each as it looks. */
export const rawReadings = (activity: Activity): Haystack[] => activity.once(readingsOf);

function readingsOf({ text }: Activity): Haystack[] {
  const plain = dequoted(text);
  const readings = new Haystack(text).readings();
  return plain === text ? readings : [...readings, ...new Haystack(plain).readings()];
}
