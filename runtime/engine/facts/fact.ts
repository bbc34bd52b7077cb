import type { Call } from "../../../grammar/effects/inspection.js";
import type { GitCall, Scene } from "../../../grammar/git/call.js";
import type { Activity } from "../activity/activity.js";
import type { Subject } from "../activity/subject.js";
import type { EventContext } from "../events/read.js";

/** A fact may have several values, or none. Undefined is "not known". */
export type FactValues = readonly string[] | undefined;

/** As an event or a verdict holds them. Null is "not known". */
export type Facts = Record<string, string | boolean | readonly string[] | null>;

/** One run of one program in one folder, or the event itself where no program runs. */
export interface Occasion extends Scene {
  activity: Activity;
  /** What a rule has hit, if that is an effect. */
  subject: Subject | undefined;
  call?: Call;
  /** Set if the program is git. */
  git: GitCall | undefined;
}

interface Described {
  /** Its row in the manual, and its hint in editors. */
  about: string;
  /** How a rule's entries are read: as globs over a word, with or without its case, as `paths`, or as true and false. */
  kind: "word" | "caseless" | "path" | "flag";
  /** Turns another usual spelling of an entry into the one that the fact's values have. */
  respell?(entry: string): string;
  /** The text alone gives it, so a verdict need not keep it. */
  isInText?: true;
}

export type Fact = RunFact | EventFact;

/** The same for all that an event does, so no doubt about a command bears on it. */
export interface EventFact extends Described {
  ofEvent(context: EventContext): FactValues;
}

export interface RunFact extends Described {
  /** `given` is the event's value, which stands in for the machine. */
  of(occasion: Occasion, given: FactValues): FactValues;
  /** For a guess or an unknown folder, where there is no run to ask about. Left out, it is not known. */
  unplaced?(activity: Activity, subject: Subject | undefined): FactValues;
}

export const flagValues = (answer: boolean | undefined): FactValues =>
  answer === undefined ? undefined : [String(answer)];

export const asFlag = (values: FactValues): boolean | undefined => values?.includes("true");
