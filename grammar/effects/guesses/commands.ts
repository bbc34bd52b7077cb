import { beginsWith, characterTable, codeAt, isIn } from "../../text.js";
import { UNKNOWN } from "../marks.js";
import { baseName } from "../paths.js";
import type { Span } from "../types.js";
import type { Material, Passage } from "./material.js";
import { withVariablesMarked } from "./paths.js";
import type { Run, Word } from "./words.js";

/** A word that may be a program's name. The words after it are put together only if a rule names that program. */
export interface CommandGuess {
  program: string;
  run: Run;
  index: number;
  passage: Passage;
}

const LONGEST_NAME = 255;

const MARKS_BEFORE_NAME = characterTable("!@+");

function programIn({ text, look }: Word): string | undefined {
  if (look !== "other") return text.length <= LONGEST_NAME ? text : undefined;
  let program = baseName(text);
  if (program !== "" && isIn(MARKS_BEFORE_NAME, codeAt(program, 0))) program = program.replace(/^[!@+]+/, "");
  return program.length <= LONGEST_NAME && !beginsWith(program, "-") ? program : undefined;
}

/** A guess for each word that is wanted as a program, once for runs that several readings share. */
export function guessCommands({ passages }: Material, isWanted: (program: string) => boolean): CommandGuess[] {
  const guesses: CommandGuess[] = [];
  const seen = new Set<string>();
  for (const passage of passages) {
    for (const run of passage.runs) {
      const before = guesses.length;
      for (let index = 0; index < run.length; index++) {
        const program = programIn(run[index] as Word);
        if (program !== undefined && isWanted(program)) guesses.push({ program, run, index, passage });
      }
      if (guesses.length === before) continue;
      const key = run.map(({ text, tie }) => tie + text).join("\0");
      if (seen.has(key)) guesses.length = before;
      seen.add(key);
    }
  }
  return guesses;
}

/** The program and up to `most` words after it, less redirects, with `name=value` joined again. */
export function wordsOf({ program, run, index }: CommandGuess, material: Material, most = run.length): string[] {
  const words = [program];
  for (const { text, tie } of run.slice(index + 1, index + 1 + most)) {
    const marked = withVariablesMarked(text, material.assigned);
    // An unknown part may be empty, which leaves a flag or name that a rule can spell.
    const word = marked.includes(UNKNOWN) && !marked.includes("/") ? marked.replaceAll(UNKNOWN, "") || marked : marked;
    if (tie === "=" && words.length > 1) words[words.length - 1] += `=${word}`;
    else if (tie !== "<" && tie !== ">") words.push(word);
  }
  return words;
}

export function spanOfCommand({ run, index, passage }: CommandGuess): Span | undefined {
  const start = run[index]?.at ?? -1;
  const last = run.at(-1);
  return start < 0 || !last ? passage.span : [start, last.at + last.text.length];
}

/** What follows each mention of a name: `NAME=value` in a shell, `{ "NAME": "value" }` in code. */
export function valuesAfter(name: string, { passages }: Material): string[] {
  const values = new Set<string>();
  for (const { runs } of passages) {
    for (const run of runs) {
      run.forEach(({ text }, index) => {
        if (text.startsWith(`${name}=`) || text.startsWith(`${name}:`)) values.add(text.slice(name.length + 1));
        if (text !== name && text !== `${name}:` && !text.endsWith(`env.${name}`)) return;
        const next = run[index + 1]?.text === ":" ? run[index + 2] : run[index + 1];
        values.add(next?.text ?? "");
      });
    }
  }
  return [...values];
}
