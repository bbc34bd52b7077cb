import { effectsOn, fieldIndex } from "../../../grammar/effects/ids.js";
import type { Hint, Inspection } from "../../../grammar/effects/inspection.js";
import type { Doubt, DoubtReason, EffectField, EffectId, Flow, Span } from "../../../grammar/effects/types.js";
import type { CallTarget } from "../commands/match.js";
import type { EventContext } from "../events/read.js";
import { addTo, append } from "../glob-map.js";
import { Guesses } from "../guesses/guesses.js";
import { argumentsOf, quotesEachDotStar, wholeCommand } from "../guesses/input.js";
import { GuessLimit } from "../guesses/limit.js";
import type { GuessFilter, GuessSource } from "../guesses/source.js";
import { type Anchors, namesOf } from "../paths/glob.js";
import { foundSubjects } from "./found.js";
import { SpanIndex } from "./span-index.js";
import type { CallSubject, Subject } from "./subject.js";

/** A call's words, the same whichever way they were cut. */
const lettersOf = (words: readonly string[]): string =>
  words
    .join(" ")
    .replace(/[\s"'=,]+/g, " ")
    .trim();

/** Up to this many, a search is faster than a map. */
const FEW_FLOWS = 16;
const NO_SUBJECTS: Subject[] = [];

const reasonsOf = ({ inspection }: Activity): Set<DoubtReason> =>
  new Set(inspection.doubts.map(({ reason }) => reason));

/** Calls come from the same folders again and again. */
let lastAnchors: [home: string, workspace: string, anchors: Anchors] | undefined;

function anchorsOf({ home, workspace, host: { resolve } }: EventContext): Anchors {
  if (!resolve && lastAnchors?.[0] === home && lastAnchors[1] === workspace) return lastAnchors[2];
  const spellings = (folder: string): string[][] =>
    [...new Set([folder, ...(resolve?.(folder, false) ?? [])])].map(namesOf);
  const anchors = { root: [[]], home: spellings(home), workspace: spellings(workspace) };
  if (!resolve) lastAnchors = [home, workspace, anchors];
  return anchors;
}

/** One command or native call, as rules see it. Each part is worked out when a rule first needs it. */
export class Activity {
  private limit: GuessLimit | undefined = undefined;
  /** In the order of `EFFECT_FIELDS`. */
  private readonly foundByField: (Subject[] | undefined)[] = [undefined, undefined, undefined, undefined];
  private foundBySpan: Partial<Record<EffectField, SpanIndex<Subject>>> | undefined = undefined;
  private doubtsBySpan: SpanIndex<Doubt> | undefined = undefined;
  private foundCalls: Map<string, CallTarget> | undefined = undefined;
  private made: Map<unknown, unknown> | undefined = undefined;
  private whole: Guesses | undefined = undefined;
  private unsettled: Partial<Record<EffectField, Guesses>> | undefined = undefined;
  private given: Guesses[] | undefined = undefined;
  private folders: Anchors | undefined = undefined;
  private flowsByTarget: Map<EffectId, Flow[]> | undefined = undefined;

  constructor(
    readonly context: EventContext,
    /** What spans refer to. */
    readonly text: string,
    readonly inspection: Inspection,
    private readonly toolValues?: GuessSource,
  ) {}

  /** Works a value out once for this activity. */
  once<Value>(make: (activity: Activity) => Value): Value {
    this.made ??= new Map();
    if (!this.made.has(make)) this.made.set(make, make(this));
    return this.made.get(make) as Value;
  }

  /** Nothing was found on the field, and there is nothing to guess from. */
  hasNothingOn(field: EffectField): boolean {
    if (this.hasGuesses || effectsOn(this.inspection.effects, field).length > 0) return false;
    return field !== "exec" || this.text === "";
  }

  private get hasGuesses(): boolean {
    return this.inspection.doubts.length > 0 || this.inspection.hints.length > 0 || this.toolValues !== undefined;
  }

  hasDoubt(reason: DoubtReason): boolean {
    return this.inspection.doubts.length > 0 && this.once(reasonsOf).has(reason);
  }

  found(field: EffectField): Subject[] {
    const at = fieldIndex(field);
    this.foundByField[at] ??= foundSubjects(field, this.inspection, this.text, this.context.home);
    return this.foundByField[at];
  }

  /** The arguments of opaque programs, and the whole command if the field is in doubt. */
  guessed(field: EffectField, filter?: GuessFilter, includesDoubt = true): Subject[] {
    if (!this.hasGuesses) return NO_SUBJECTS;
    this.given ??= this.argumentSources().map((source) => this.guessesFrom(source));
    const sets = includesDoubt && this.doubtOn(field) ? [...this.given, this.searchedOn(field)] : this.given;
    if (sets.length === 1) return (sets[0] as Guesses).on(field, filter);
    const all: Subject[] = [];
    for (const set of sets) append(all, set.on(field, filter));
    return all;
  }

  /** The whole command, less the words that the doubts on `field` leave settled. */
  private searchedOn(field: EffectField): Guesses {
    const { text, inspection, context } = this;
    const settled = inspection.settled?.[field];
    if (!settled?.length) return this.wholeCommand();
    // The calls' expanded words would bring the skipped ones back.
    const rest = {
      ...inspection,
      sourced: [...inspection.sourced, ...settled],
      effects: { ...inspection.effects, exec: [] },
    };
    this.unsettled ??= {};
    this.unsettled[field] ??= this.guessesFrom({ input: wholeCommand(text, rest, context.cwd) });
    return this.unsettled[field];
  }

  wholeCommand(): Guesses {
    this.whole ??= this.guessesFrom({ input: wholeCommand(this.text, this.inspection, this.context.cwd) });
    return this.whole;
  }

  /** The doubt on `field` that lies at `span`, or else its first. */
  doubtOn(field: EffectField, span?: Span): Doubt | undefined {
    if (this.inspection.doubts.length === 0) return undefined;
    const isOnField = ({ fields }: Doubt): boolean => fields.includes(field);
    return (span && this.doubtsAt(span).find(isOnField)) ?? this.inspection.doubts.find(isOnField);
  }

  doubtsAt(span: Span | undefined): Doubt[] {
    this.doubtsBySpan ??= new SpanIndex(this.inspection.doubts);
    return this.doubtsBySpan.overlapping(span);
  }

  foundAt(field: EffectField, span: Span | undefined): Subject[] {
    this.foundBySpan ??= {};
    this.foundBySpan[field] ??= new SpanIndex(this.found(field));
    return this.foundBySpan[field].overlapping(span);
  }

  /** The found call, in no doubt, that has just the words of a guess. Its values are known, so `except` holds for it. */
  private foundCall(words: readonly string[]): CallTarget | undefined {
    this.foundCalls ??= new Map(
      (this.found("exec") as CallSubject[]).flatMap((call, index) => {
        const isKnown = this.doubtsAt(call.span).length === 0;
        return isKnown ? [[lettersOf(this.inspection.effects.exec[index]?.argv ?? []), call.target()] as const] : [];
      }),
    );
    return this.foundCalls.get(lettersOf(words));
  }

  flowsInto(id: EffectId): readonly Flow[] {
    const { flows } = this.inspection;
    if (flows.length <= FEW_FLOWS) return flows.filter(({ to }) => to === id);
    if (!this.flowsByTarget) {
      this.flowsByTarget = new Map();
      for (const flow of flows) addTo(this.flowsByTarget, flow.to, flow);
    }
    return this.flowsByTarget.get(id) ?? [];
  }

  get anchors(): Anchors {
    this.folders ??= anchorsOf(this.context);
    return this.folders;
  }

  private guessesFrom(source: GuessSource): Guesses {
    const { home, models, host } = this.context;
    this.limit ??= new GuessLimit();
    return new Guesses(source, {
      home,
      programs: models.programs,
      limit: this.limit,
      resolve: host.resolve,
      foundCall: (words) => this.foundCall(words),
    });
  }

  private argumentSources(): GuessSource[] {
    const { hints, effects, directories } = this.inspection;
    if (hints.length === 0) return this.toolValues ? [this.toolValues] : [];
    const byCall = new Map<number | undefined, Hint[]>();
    for (const hint of hints) if (hint.kind === "argument") addTo(byCall, hint.call, hint);
    const quotesDotStar = byCall.size > 0 && quotesEachDotStar(this.text);
    return [...byCall].map(([call, own]) => {
      const effect = call === undefined ? undefined : effects.exec[call];
      const words = effect?.opaque ? effect.argv.slice(1) : own.map(({ text }) => text);
      const id: EffectId | undefined = call === undefined ? undefined : `exec/${call}`;
      return {
        input: argumentsOf(own, words, directories, quotesDotStar),
        by: own[0]?.by ?? "",
        id,
        remote: own[0]?.remote,
      };
    });
  }
}
