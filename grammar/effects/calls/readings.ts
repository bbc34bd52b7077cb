// The other ways in which a call's words may divide: a pattern is several words or none, an unlisted flag may take
// the word after it, and versions of a program disagree about a flag.
import { isExact, QUESTION, withSomeDigit } from "../marks.js";
import type { Arg, Shell } from "../state/shell.js";
import { optionMayBeOn } from "../state/variables.js";
import type { Ambiguity, Arguments, PlacedArg } from "./arguments.js";
import type { Invocation } from "./invocation.js";
import type { Flag, Model, PreparedUse } from "./prepared.js";
import { readArguments } from "./read-arguments.js";
import { FIELDS_FED } from "./roles.js";
import { openSlots } from "./slots.js";

/** How many words stand at each of these places. */
type Counts = ReadonlyMap<number, number>;

/** No model has more single slots in a row than this, so only so many words at each end can move into one. */
const MOST_MOVED = 4;
const MOST_VARYING_FLAGS = 4;
const MOST_UNLISTED = 32;
const RANDOM_PART = new RegExp(`${QUESTION}{3,}`, "g");

/** A number that differs from run to run is one word, and so is a name that `mktemp` printed. */
const mayBeSeveral = ({ text, sources }: Arg): boolean =>
  isExact(text) || !isExact(withSomeDigit(sources.length > 0 ? text.replace(RANDOM_PART, "") : text));

/** A typed pattern that matches nothing stays, but a program that finds nothing prints nothing. */
const mayBeNone = (shell: Shell, { sources }: Arg): boolean => sources.length > 0 || optionMayBeOn(shell, "nullglob");

const counted = (places: readonly number[], count: number): Counts => new Map(places.map((at) => [at, count]));

/** A word's slot follows from how many stand before and after it, so it is enough to drop runs from either end. */
function dropping(places: readonly number[], nearEnd: number): Counts[] {
  const runs = places.length > 0 ? [places] : [];
  for (let length = 1; length < places.length; length++) {
    if (length <= nearEnd || places.length - length <= nearEnd)
      runs.push(places.slice(0, length), places.slice(-length));
  }
  return runs.map((run) => counted(run, 0));
}

function repeating(places: readonly number[]): Counts[] {
  const runs = places.filter((_, at) => at < MOST_MOVED || at >= places.length - MOST_MOVED).map((place) => [place]);
  if (places.length > runs.length) runs.push([...places]);
  return runs.flatMap((run) => [2, 3, MOST_MOVED].map((count) => counted(run, count)));
}

const subsetsOf = (flags: readonly Flag[]): Flag[][] =>
  Array.from({ length: 2 ** flags.length }, (_, bits) => flags.filter((_, at) => bits & (1 << at)));

function wordsWith(words: readonly Arg[], counts: Counts): Arg[] {
  const all: Arg[] = [];
  words.forEach((word, at) => {
    for (let left = counts.get(at) ?? 1; left > 0; left--) all.push(word);
  });
  return all;
}

/** The uses that hold for each word, in the readings so far. A word of the model's making goes by its text. */
class SeenUses {
  private readonly byText = new Map<string, Set<PreparedUse>>();

  /** The arguments in which this reading differs, by more than a name or a guess. */
  newIn(args: Arguments): PlacedArg[] {
    return args.placed.filter(({ arg, uses }) =>
      uses.some((use) => acts(use) && args.holds(use) && !this.byText.get(arg.text)?.has(use)),
    );
  }

  add(args: Arguments): void {
    for (const { arg, uses } of args.placed) {
      const seen = this.byText.get(arg.text) ?? new Set();
      for (const use of uses) if (args.holds(use)) seen.add(use);
      this.byText.set(arg.text, seen);
    }
  }
}

const acts = ({ as }: PreparedUse): boolean => as !== "word" && FIELDS_FED[as].length > 0;

/** The names of files are not taken for code. */
const runsPattern = ({ arg, uses }: PlacedArg): boolean =>
  arg.spread === true && uses.some(({ as, match }) => !match && FIELDS_FED[as].length > 2);

/** The program would refuse it. */
const isRefused = (reading: Arguments, first: Arguments): boolean =>
  reading.strays.length > first.strays.length || (reading.has("destination") && !reading.has("source"));

/** Most patterns stand among the last slot's many operands, where more of them change nothing. */
function staysInLastSlot(args: Arguments, patterns: readonly Arg[]): boolean {
  const last = openSlots(args).at(-1);
  const moving = new Set(patterns);
  return last?.many === true && args.placed.every(({ arg, uses }) => uses === last.uses || !moving.has(arg));
}

const actsWithoutOperands = (args: Arguments): boolean =>
  args.model.effects.some((use) => use.unless?.includes("operand") && args.holds(use));

/** With an operand fewer, the call might do something more. */
const countsOperands = ({ model }: Arguments): boolean =>
  model.effects.some(({ unless }) => unless?.includes("operand")) ||
  model.slots.some(
    (slot) =>
      slot.uses.some(acts) &&
      (model.slots.length > 1 || !slot.many || slot.default !== undefined || slot.uses.some(({ after }) => after)),
  );

function countsToTry(call: Invocation, { patterns, afterUnlisted }: Ambiguity): Counts[] {
  const { shell, words, args } = call;
  const wordAt = (at: number): Arg => words[at] as Arg;
  const lists = patterns.filter((at) => mayBeSeveral(wordAt(at)));
  const absent = lists.filter((at) => mayBeNone(shell, wordAt(at)));
  const repeats = lists.length === 0 || staysInLastSlot(args, lists.map(wordAt)) ? [] : repeating(lists);
  const counts = [...repeats, ...dropping(absent, MOST_MOVED)];
  // One may be several words while the others are none.
  if (absent.length > 0 && lists.length > 1)
    for (const one of repeats) counts.push(new Map([...counted(absent, 0), ...one]));
  // Where the flags are not open, an unlisted one is doubt already.
  if (afterUnlisted.length === 0 || !(args.model.openFlags || args.isOn(args.model.opaque)) || !countsOperands(args))
    return counts;
  if (afterUnlisted.length <= MOST_UNLISTED) return [...counts, ...dropping(afterUnlisted, MOST_UNLISTED)];
  call.doubt(call.madeUp(""), "unknown-flag");
  return counts;
}

/** Only those that add something. */
export function otherReadings(call: Invocation, ambiguity: Ambiguity): Arguments[] {
  const { shell, args, words } = call;
  const read = (given: readonly Arg[], otherWay?: readonly Flag[]): Arguments => {
    shell.budget.spend(given.length / 20);
    return readArguments(args.models[0] as Model, given, shell.setting.programs, args.has("stdin"), otherWay);
  };
  const readings: Arguments[] = [];
  const varying = [...ambiguity.flags];
  if (varying.length > MOST_VARYING_FLAGS) call.doubt(call.madeUp(""), "unknown-flag");
  for (const otherWay of subsetsOf(varying.slice(0, MOST_VARYING_FLAGS)).slice(1)) {
    const reading = read(words, otherWay);
    if (!isRefused(reading, args)) readings.push(reading);
  }
  const tries = countsToTry(call, ambiguity);
  if (tries.length === 0) return readings;
  const seen = new SeenUses();
  seen.add(args);
  for (const counts of tries) {
    const reading = read(wordsWith(words, counts));
    const added = seen.newIn(reading);
    const losesOperands = args.has("operand") && !reading.has("operand") && actsWithoutOperands(reading);
    if ((added.length === 0 && !losesOperands) || isRefused(reading, args) || added.some(runsPattern)) continue;
    seen.add(reading);
    readings.push(reading);
  }
  return readings;
}
