import { programName, readCall } from "../../../grammar/effects/call.js";
import { display, UNKNOWN } from "../../../grammar/effects/marks.js";
import { baseName } from "../../../grammar/effects/paths.js";
import type { Activity } from "../activity/activity.js";
import type { CallSubject } from "../activity/subject.js";
import type { CallTarget } from "../commands/match.js";
import { cached } from "../memo.js";
import type { GuessFilter } from "./guesses.js";
import type { GuessInput, WordGroup } from "./input.js";
import { keyOf, type Phrase, type Word, withVariablesMarked } from "./words.js";

const LONGEST_NAME = 255;
const STEPS_A_WORD = 5;
const CHARACTERS_A_STEP = 1000;

/** Any word as a program, with the words after it. */
export class GuessedCalls {
  /** Each is made once, however many rules ask, since reading its words counts against the limit. */
  private readonly subjects = new Map<Word, CallSubject>();
  private readonly variables = new Map<string, string[]>();

  constructor(
    private readonly input: GuessInput,
    private readonly activity: Activity,
  ) {}

  /** A phrase that several readings share counts once. */
  passing(filter: GuessFilter | undefined): CallSubject[] {
    const calls: CallSubject[] = [];
    const seen = new Set<string>();
    const wanted = new Map<string, boolean>();
    const isWanted = (text: string): boolean => {
      const names = this.namesOf(text);
      return names.length > 0 && filter?.mayHitProgram(names) !== false;
    };
    for (const group of this.input.groups) {
      for (const phrase of group.phrases) {
        const before = calls.length;
        phrase.forEach((word, index) => {
          if (!cached(wanted, word.text, isWanted)) return;
          calls.push(cached(this.subjects, word, () => this.call(this.namesOf(word.text), phrase, index, group)));
        });
        if (calls.length === before) continue;
        const key = keyOf(phrase);
        if (seen.has(key)) calls.length = before;
        seen.add(key);
      }
    }
    return calls;
  }

  /** The model's name first, and the typed one last. None if the word can be no program. */
  private namesOf(word: string): string[] {
    const typed = baseName(word).replace(/^[!@+]+/, "");
    if (typed.length > LONGEST_NAME || typed.startsWith("-")) return [];
    const name = programName(typed, this.activity.context.models.programs);
    return name === typed ? [name] : [name, typed];
  }

  private call(names: string[], phrase: Phrase, index: number, group: WordGroup): CallSubject {
    const { input, activity } = this;
    const { home, models } = activity.context;
    const wordsOf = (): string[] => callWords(names.at(-1) ?? "", phrase.slice(index + 1), input);
    const read = (): CallTarget => {
      activity.guesses.limit.spend((phrase.length - index) * STEPS_A_WORD, "programs and words on one line");
      const words = wordsOf();
      return {
        call: readCall(words, models.programs),
        home,
        guessedEnv: (name) => cached(this.variables, name, () => valuesAfter(name, input)),
        foundCall: () => activity.once(certainCalls).get(lettersOf(words)) ?? typedAs(lettersOf(words), activity),
      };
    };
    let target: CallTarget | undefined;
    const [first, last] = [phrase[index], phrase.at(-1)] as [Word, Word];
    return {
      kind: "call",
      field: "exec",
      guess: input.origin,
      id: input.id,
      by: names[0] ?? "",
      remote: input.remote,
      span: first.at < 0 ? group.span : [first.at, last.at + last.text.length],
      names,
      target: () => (target ??= read()),
      evidence: () => display(wordsOf().join(" ")),
    };
  }
}

/** The program and the words after it, less redirects, with `name=value` joined again. */
function callWords(program: string, rest: Phrase, { assigned }: GuessInput): string[] {
  const words = [program];
  for (const { text, joiner } of rest) {
    const marked = withVariablesMarked(text, assigned);
    // An unknown part may be empty, which leaves a flag or name that a rule can spell.
    const word = marked.includes(UNKNOWN) && !marked.includes("/") ? marked.replaceAll(UNKNOWN, "") || marked : marked;
    if (joiner === "=" && words.length > 1) words[words.length - 1] += `=${word}`;
    else if (joiner !== "<" && joiner !== ">") words.push(word);
  }
  return words;
}

/** What follows each mention of a name: `NAME=value` in a shell, `{ "NAME": "value" }` in code. */
function valuesAfter(name: string, { groups }: GuessInput): string[] {
  const values = new Set<string>();
  for (const phrase of groups.flatMap(({ phrases }) => phrases)) {
    phrase.forEach(({ text }, index) => {
      if (text.startsWith(`${name}=`) || text.startsWith(`${name}:`)) values.add(text.slice(name.length + 1));
      if (text !== name && text !== `${name}:` && !text.endsWith(`env.${name}`)) return;
      const next = phrase[index + 1]?.text === ":" ? phrase[index + 2] : phrase[index + 1];
      values.add(next?.text ?? "");
    });
  }
  return [...values];
}

/** A call's words, the same whichever way they were cut. */
const lettersOf = (words: readonly string[]): string =>
  words
    .join(" ")
    .replace(/[\s"'=,]+/g, " ")
    .trim();

/** The found calls that are in no doubt, by their words. Their values are known, so `except` holds for them. */
function certainCalls(activity: Activity): Map<string, CallTarget> {
  const calls = new Map<string, CallTarget>();
  (activity.found("exec") as CallSubject[]).forEach((call, index) => {
    const words = activity.inspection.effects.exec[index]?.argv ?? [];
    if (activity.doubtsAt(call.span).length === 0) calls.set(lettersOf(words), call.target());
  });
  return calls;
}

/** The calls in no doubt that hold a variable, by their words as typed and then by where they start. */
function callsAsTyped(activity: Activity): Map<string, Map<number, CallTarget>> {
  const calls = new Map<string, Map<number, CallTarget>>();
  const seen = new Set<number>();
  for (const { span, target } of activity.found("exec") as CallSubject[]) {
    if (!span || seen.size === seen.add(span[0]).size || activity.doubtsAt(span).length > 0) continue;
    const typed = activity.text.slice(...span);
    if (typed.includes("$")) cached(calls, lettersOf([typed]), () => new Map()).set(span[0], target());
  }
  return calls;
}

const commandLetters = ({ text }: Activity): string => lettersOf([text]);

/** `rm "$F"` repeats a found call too, if each mention of it is one. Its other values are found calls of their own. */
function typedAs(letters: string, activity: Activity): CallTarget | undefined {
  const calls = letters.includes("$") ? activity.once(callsAsTyped).get(letters) : undefined;
  if (!calls) return undefined;
  const command = activity.once(commandLetters);
  activity.guesses.limit.spend(command.length / CHARACTERS_A_STEP, "calls with variables");
  return command.split(letters).length - 1 <= calls.size ? calls.values().next().value : undefined;
}
