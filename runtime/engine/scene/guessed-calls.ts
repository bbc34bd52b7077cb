import { programName, readCall } from "../../../grammar/effects/call.js";
import {
  type CommandGuess,
  guessCommands,
  spanOfCommand,
  valuesAfter,
  wordsOf,
} from "../../../grammar/effects/guesses/commands.js";
import type { Word } from "../../../grammar/effects/guesses/words.js";
import { display } from "../../../grammar/effects/marks.js";
import type { CallTarget } from "../commands/match.js";
import { type GuessSetting, type GuessSource, type Interest, originOf } from "./guess-source.js";
import type { CallSubject } from "./subject.js";

/** A word as a program's name, and what the last interest said of it. */
interface Program {
  names: string[];
  askedFor: Interest | undefined;
  isWanted: boolean;
}

const STEPS_A_WORD = 5;

/** Any word as a program, with the words after it. */
export class GuessedCalls {
  private readonly programs = new Map<string, Program>();
  /** Each is made once, however many rules ask, since reading its words spends the budget. */
  private readonly subjects = new Map<Word | undefined, CallSubject>();
  private variables: Map<string, string[]> | undefined = undefined;

  constructor(
    private readonly source: GuessSource,
    private readonly setting: GuessSetting,
  ) {}

  of(interest: Interest | undefined): CallSubject[] {
    return guessCommands(this.source.material, (typed) => this.isWanted(typed, interest)).map((guess) => {
      const word = guess.run[guess.index];
      const subject = this.subjects.get(word) ?? this.call(guess, this.programNamed(guess.program).names);
      this.subjects.set(word, subject);
      return subject;
    });
  }

  private programNamed(typed: string): Program {
    let program = this.programs.get(typed);
    if (!program) {
      const name = programName(typed, this.setting.programs);
      program = { names: name === typed ? [name] : [name, typed], askedFor: undefined, isWanted: true };
      this.programs.set(typed, program);
    }
    return program;
  }

  private isWanted(typed: string, interest: Interest | undefined): boolean {
    const program = this.programNamed(typed);
    if (program.askedFor !== interest) {
      program.askedFor = interest;
      program.isWanted = interest?.mayHitProgram(program.names) ?? true;
    }
    return program.isWanted;
  }

  private call(guess: CommandGuess, names: string[]): CallSubject {
    const { material, id, remote } = this.source;
    const { home, programs, budget, knownCall } = this.setting;
    let target: CallTarget | undefined;
    const read = (): CallTarget => {
      budget.spend((guess.run.length - guess.index) * STEPS_A_WORD, "programs and words on one line");
      const words = wordsOf(guess, material);
      const twin = (): CallTarget | undefined => knownCall(words);
      return { call: readCall(words, programs), home, guessedEnv: (name) => this.valuesOf(name), twin };
    };
    return {
      kind: "call",
      field: "exec",
      guess: originOf(this.source),
      id,
      by: names[0] ?? "",
      remote,
      span: spanOfCommand(guess),
      names,
      target: () => (target ??= read()),
      evidence: () => display(wordsOf(guess, material).join(" ")),
    };
  }

  private valuesOf(name: string): string[] {
    this.variables ??= new Map();
    const values = this.variables.get(name) ?? valuesAfter(name, this.source.material);
    this.variables.set(name, values);
    return values;
  }
}
