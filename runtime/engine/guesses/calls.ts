import { programName, readCall } from "../../../grammar/effects/call.js";
import { display } from "../../../grammar/effects/marks.js";
import type { CallSubject } from "../activity/subject.js";
import type { CallTarget } from "../commands/match.js";
import { type CommandGuess, guessCommands, spanOfCommand, valuesAfter, wordsOf } from "./commands.js";
import { type GuessContext, type GuessFilter, type GuessSource, originOf } from "./source.js";
import type { Word } from "./words.js";

/** A word as a program's name, and what the last filter said of it. */
interface Program {
  names: string[];
  askedFor: GuessFilter | undefined;
  isWanted: boolean;
}

const STEPS_A_WORD = 5;

/** Any word as a program, with the words after it. */
export class GuessedCalls {
  private readonly programs = new Map<string, Program>();
  /** Each is made once, however many rules ask, since reading its words spends the limit. */
  private readonly subjects = new Map<Word | undefined, CallSubject>();
  private variables: Map<string, string[]> | undefined = undefined;

  constructor(
    private readonly source: GuessSource,
    private readonly context: GuessContext,
  ) {}

  of(filter: GuessFilter | undefined): CallSubject[] {
    return guessCommands(this.source.input, (typed) => this.isWanted(typed, filter)).map((guess) => {
      const word = guess.phrase[guess.index];
      const subject = this.subjects.get(word) ?? this.call(guess, this.programNamed(guess.program).names);
      this.subjects.set(word, subject);
      return subject;
    });
  }

  private programNamed(typed: string): Program {
    let program = this.programs.get(typed);
    if (!program) {
      const name = programName(typed, this.context.programs);
      program = { names: name === typed ? [name] : [name, typed], askedFor: undefined, isWanted: true };
      this.programs.set(typed, program);
    }
    return program;
  }

  private isWanted(typed: string, filter: GuessFilter | undefined): boolean {
    const program = this.programNamed(typed);
    if (program.askedFor !== filter) {
      program.askedFor = filter;
      program.isWanted = filter?.mayHitProgram(program.names) ?? true;
    }
    return program.isWanted;
  }

  private call(guess: CommandGuess, names: string[]): CallSubject {
    const { input, id, remote } = this.source;
    const { home, programs, limit, foundCall } = this.context;
    let target: CallTarget | undefined;
    const read = (): CallTarget => {
      limit.spend((guess.phrase.length - guess.index) * STEPS_A_WORD, "programs and words on one line");
      const words = wordsOf(guess, input);

      return {
        call: readCall(words, programs),
        home,
        guessedEnv: (name) => this.valuesOf(name),
        foundCall: () => foundCall(words),
      };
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
      evidence: () => display(wordsOf(guess, input).join(" ")),
    };
  }

  private valuesOf(name: string): string[] {
    this.variables ??= new Map();
    const values = this.variables.get(name) ?? valuesAfter(name, this.source.input);
    this.variables.set(name, values);
    return values;
  }
}
