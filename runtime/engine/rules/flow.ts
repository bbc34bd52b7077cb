// `from:` holds when data from a subject that it names reaches the subject that the rule hit.
import { dequoted } from "../../../grammar/effects/guesses/words.js";
import type { EffectId, Flow } from "../../../grammar/effects/types.js";
import type { FlowSource } from "../compiled.js";
import { isEffectField } from "../fields.js";
import { memo } from "../memo.js";
import type { Scene } from "../scene/scene.js";
import { encloses, type Subject } from "../scene/subject.js";
import { fromAnyWord, Haystack, search } from "../text/search.js";
import { MatcherLookup, namesTargets, type Visitor } from "./lookup.js";
import { stands, standsInRawText } from "./narrow.js";

/** How the data is known to get there: by a flow between found effects, or only by guessing. */
export type Arrival = "found" | "guessed";

interface Sources {
  found: Set<EffectId | undefined>;
  /** The opaque calls that were given one. A tool's input has no id. */
  given: Set<EffectId | undefined>;
  /** The command spells one, on a field in doubt. */
  spelled: boolean;
}

const lookupOf = memo(
  (from: FlowSource) => new MatcherLookup([{ owner: from, matchers: from, takesAll: !namesTargets(from) }], true),
);
const newSources = (): Map<FlowSource, Sources> => new Map();

function sourcesOf(from: FlowSource, scene: Scene): Sources {
  const known = scene.once(newSources);
  const sources = known.get(from) ?? sourcesIn(scene, from);
  known.set(from, sources);
  return sources;
}

/** For a `from` with `as: code`. False if it holds for no subject of the scene. */
export function mayArriveAsCode(from: FlowSource, scene: Scene): boolean {
  const { found, given } = sourcesOf(from, scene);
  const isFromSource = (flow: Flow): boolean => flow.as !== undefined && (found.has(flow.from) || given.has(flow.from));
  return scene.inspection.flows.some(isFromSource) || arrivalAt(undefined, from, scene) !== undefined;
}

/** `sink` is undefined for a hit in raw text. */
export function arrivalAt(sink: Subject | undefined, from: FlowSource, scene: Scene): Arrival | undefined {
  const arriving = sink?.id ? scene.flowsInto(sink.id) : [];
  const flows = from.as ? arriving.filter(({ as }) => as === from.as) : arriving;
  if (flows.length === 0 && !mayArriveUnseen(sink, from, scene)) return undefined;

  const { found, given, spelled } = sourcesOf(from, scene);
  if (flows.some((flow) => found.has(flow.from))) return sink?.guess ? "guessed" : "found";
  if (flows.some((flow) => given.has(flow.from))) return "guessed";
  // An opaque call may take one of its arguments to another, or into itself.
  const isOfCall = sink?.guess === "argument" || (sink?.kind === "call" && !sink.guess);
  if (isOfCall && !from.as && given.has(sink.id)) return "guessed";

  // Where one end is a guess from doubt, so is the way between them.
  const sinkIsDoubtful = (sink === undefined || sink.guess === "doubt") && guessesFlows(from, scene);
  return spelled || (sinkIsDoubtful && found.size + given.size > 0) ? "guessed" : undefined;
}

function mayArriveUnseen(sink: Subject | undefined, from: FlowSource, scene: Scene): boolean {
  const { doubts, hints } = scene.inspection;
  return from.as ? mayRunUnseenCode(scene) : doubts.length > 0 || hints.length > 0 || sink?.guess !== undefined;
}

const mayRunUnseenCode = (scene: Scene): boolean => scene.hasDoubt("syntax") || scene.hasDoubt("dynamic-code");

/** False if no `from` with `as: code` can hold anywhere in the scene. */
export const mayRunData = (scene: Scene): boolean =>
  mayRunUnseenCode(scene) || scene.inspection.flows.some(({ as }) => as !== undefined);

/** Flows into code are guessed only in text that did not parse. Elsewhere the analyser has traced them. */
const guessesFlows = (from: FlowSource, scene: Scene): boolean => !from.as || scene.hasDoubt("syntax");

const isExplained = ({ field, span }: Subject, scene: Scene): boolean =>
  span !== undefined &&
  scene.foundAt(field, span).some((found) => encloses(found.span, span)) &&
  scene.doubtsAt(span).length === 0;

function sourcesIn(scene: Scene, from: FlowSource): Sources {
  const sources: Sources = { found: new Set(), given: new Set(), spelled: false };
  const lookup = lookupOf(from);
  const visitor: Visitor<FlowSource> = {
    onHit(_, subject, hit) {
      if (!stands(from, subject, hit, scene)) return;
      if (subject.guess === "doubt") sources.spelled ||= guessesFlows(from, scene) || !isExplained(subject, scene);
      else sources[subject.guess ? "given" : "found"].add(subject.id);
    },
  };
  // Where no code is unseen, the analyser has traced all that is run.
  const heedsDoubt = !from.as || mayRunUnseenCode(scene);
  for (const field of from.fields) {
    if (!isEffectField(field)) continue;
    for (const subject of scene.found(field)) lookup.hits(subject, scene, visitor);
    for (const subject of scene.guessed(field, lookup, heedsDoubt)) {
      if (sources.spelled && subject.guess === "doubt") break;
      lookup.hits(subject, scene, visitor);
    }
    if (heedsDoubt && lookup.hasPatterns && scene.doubtOn(field) && standsInRawText(from, field, scene)) {
      sources.spelled ||= rawReadings(scene).some((haystack) => {
        const candidates = lookup.patterns.begin().read(haystack.text).passed();
        return candidates.some(({ pattern }) => search(fromAnyWord(pattern), haystack));
      });
    }
  }
  return sources;
}

/** The command as typed first, then without quotes, and each as it looks. */
export const rawReadings = (scene: Scene): Haystack[] => scene.once(readingsOf);

function readingsOf({ text }: Scene): Haystack[] {
  const plain = dequoted(text);
  const readings = new Haystack(text).readings();
  return plain === text ? readings : [...readings, ...new Haystack(plain).readings()];
}
