import { UNKNOWN } from "../../../grammar/effects/marks.js";
import { baseName } from "../../../grammar/effects/paths.js";
import type { Span } from "../../../grammar/effects/types.js";
import { beginsWith, characterTable, codeAt, isIn } from "../../../grammar/text.js";
import type { GuessInput, WordGroup } from "./input.js";
import { withVariablesMarked } from "./paths.js";
import type { Phrase, Word } from "./words.js";

/** A word that may be a program's name. The words after it are put together only if a rule names that program. */
export interface CommandGuess {
  program: string;
  phrase: Phrase;
  index: number;
  group: WordGroup;
}

const LONGEST_NAME = 255;

const MARKS_BEFORE_NAME = characterTable("!@+");

function programIn({ text, shape }: Word): string | undefined {
  if (shape !== "other") return text.length <= LONGEST_NAME ? text : undefined;
  let program = baseName(text);
  if (program !== "" && isIn(MARKS_BEFORE_NAME, codeAt(program, 0))) program = program.replace(/^[!@+]+/, "");
  return program.length <= LONGEST_NAME && !beginsWith(program, "-") ? program : undefined;
}

/** A guess for each word that is wanted as a program, once for phrases that several readings share. */
export function guessCommands({ groups }: GuessInput, isWanted: (program: string) => boolean): CommandGuess[] {
  const guesses: CommandGuess[] = [];
  const seen = new Set<string>();
  for (const group of groups) {
    for (const phrase of group.phrases) {
      const before = guesses.length;
      for (let index = 0; index < phrase.length; index++) {
        const program = programIn(phrase[index] as Word);
        if (program !== undefined && isWanted(program)) guesses.push({ program, phrase, index, group });
      }
      if (guesses.length === before) continue;
      const key = phrase.map(({ text, joiner }) => joiner + text).join("\0");
      if (seen.has(key)) guesses.length = before;
      seen.add(key);
    }
  }
  return guesses;
}

/** The program and up to `most` words after it, less redirects, with `name=value` joined again. */
export function wordsOf({ program, phrase, index }: CommandGuess, input: GuessInput, most = phrase.length): string[] {
  const words = [program];
  for (const { text, joiner } of phrase.slice(index + 1, index + 1 + most)) {
    const marked = withVariablesMarked(text, input.assigned);
    // An unknown part may be empty, which leaves a flag or name that a rule can spell.
    const word = marked.includes(UNKNOWN) && !marked.includes("/") ? marked.replaceAll(UNKNOWN, "") || marked : marked;
    if (joiner === "=" && words.length > 1) words[words.length - 1] += `=${word}`;
    else if (joiner !== "<" && joiner !== ">") words.push(word);
  }
  return words;
}

export function spanOfCommand({ phrase, index, group }: CommandGuess): Span | undefined {
  const start = phrase[index]?.at ?? -1;
  const last = phrase.at(-1);
  return start < 0 || !last ? group.span : [start, last.at + last.text.length];
}

/** What follows each mention of a name: `NAME=value` in a shell, `{ "NAME": "value" }` in code. */
export function valuesAfter(name: string, { groups }: GuessInput): string[] {
  const values = new Set<string>();
  for (const { phrases } of groups) {
    for (const phrase of phrases) {
      phrase.forEach(({ text }, index) => {
        if (text.startsWith(`${name}=`) || text.startsWith(`${name}:`)) values.add(text.slice(name.length + 1));
        if (text !== name && text !== `${name}:` && !text.endsWith(`env.${name}`)) return;
        const next = phrase[index + 1]?.text === ":" ? phrase[index + 2] : phrase[index + 1];
        values.add(next?.text ?? "");
      });
    }
  }
  return [...values];
}
