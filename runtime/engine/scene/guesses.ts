import { programName, readCall } from "../../../grammar/effects/call.js";
import type { Budget } from "../../../grammar/effects/guesses/budget.js";
import {
  type CommandGuess,
  guessCommands,
  spanOfCommand,
  valuesAfter,
  wordsOf,
} from "../../../grammar/effects/guesses/commands.js";
import { guessHosts } from "../../../grammar/effects/guesses/hosts.js";
import type { Material } from "../../../grammar/effects/guesses/material.js";
import { guessPaths } from "../../../grammar/effects/guesses/paths.js";
import { display } from "../../../grammar/effects/marks.js";
import type { EffectField, EffectId, WriteOp } from "../../../grammar/effects/types.js";
import type { ProgramModel } from "../../../grammar/programs/model.js";
import type { CallTarget } from "../commands/match.js";
import { PlacedPath } from "../paths/glob.js";
import type { EvaluateOptions } from "../types.js";
import type { CallSubject, GuessOrigin, HostSubject, PathSubject, Subject } from "./subject.js";

export interface GuessSource {
  material: Material;
  /** The program or tool whose arguments these are. Left out for the whole command. */
  by?: string;
  id?: EffectId;
  remote?: true;
}

export interface GuessSetting {
  home: string;
  programs: readonly ProgramModel[];
  budget: Budget;
  resolve: EvaluateOptions["resolve"];
  knownCall(words: readonly string[]): CallTarget | undefined;
}

/** Says what rules can hit, so that other words need not be made into guesses. */
export interface Interest {
  mayHitProgram(names: readonly string[]): boolean;
  readonly hearsDotlessNames: boolean;
}

/** A word as a program's name, and what the last interest said of it. */
interface Program {
  names: string[];
  askedFor: Interest | undefined;
  isWanted: boolean;
}

const STEPS_A_WORD = 5;
/** Each costs a look at the file system, and most words name no file. */
const MOST_RESOLVED = 256;

function asWrite(
  { guess, id, by, remote, span, path, typed }: PathSubject,
  op: WriteOp,
  target: PlacedPath,
): PathSubject {
  return {
    kind: "path",
    field: "writes",
    guess,
    id,
    by,
    remote,
    span,
    path,
    typed,
    op,
    redirect: op === "write",
    loaded: undefined,
    unexpanded: undefined,
    target,
  };
}

/** The guesses that one body of words gives, made for a field when a rule first asks. */
export class Guesses {
  private readonly origin: GuessOrigin;
  private read: PathSubject[] | undefined = undefined;
  private written: PathSubject[] | undefined = undefined;
  private reached: { dotless: boolean; hosts: HostSubject[] } | undefined = undefined;
  private programs: Map<string, Program> | undefined = undefined;
  private variables: Map<string, string[]> | undefined = undefined;
  private words: Set<string> | undefined = undefined;

  constructor(
    readonly source: GuessSource,
    private readonly setting: GuessSetting,
  ) {
    this.origin = source.by === undefined ? "doubt" : "argument";
  }

  on(field: EffectField, interest?: Interest): Subject[] {
    if (field === "exec") return this.calls(interest);
    if (field === "net_dst") {
      const dotless = interest?.hearsDotlessNames ?? true;
      if (!this.reached || (dotless && !this.reached.dotless)) this.reached = { dotless, hosts: this.hosts(dotless) };
      return this.reached.hosts;
    }
    this.read ??= this.reads();
    if (field === "reads") return this.read;
    this.written ??= this.writes(this.read);
    return this.written;
  }

  private reads(): PathSubject[] {
    const { material, by, id, remote } = this.source;
    const { home, budget, resolve } = this.setting;
    const guesses = guessPaths(material, home, budget);
    for (const guess of resolve && !remote ? guesses.filter(({ glob }) => !glob).slice(0, MOST_RESOLVED) : []) {
      for (const path of resolve?.(guess.path, false) ?? []) if (path !== guess.path) guesses.push({ ...guess, path });
    }
    return guesses.map((guess) => ({
      kind: "path",
      field: "reads",
      guess: this.origin,
      id,
      by: by ?? guess.by,
      remote,
      span: guess.span,
      path: guess.path,
      typed: guess.typed,
      op: undefined,
      redirect: undefined,
      loaded: undefined,
      unexpanded: undefined,
      target: new PlacedPath(guess.path, guess.glob, "self", false, false),
    }));
  }

  private writes(reads: readonly PathSubject[]): PathSubject[] {
    const writes: PathSubject[] = [];
    for (const read of reads) {
      writes.push(asWrite(read, "write", read.target));
      for (const op of this.source.material.ops) writes.push(asWrite(read, op, read.target.asTree()));
    }
    return writes;
  }

  private hosts(dotless: boolean): HostSubject[] {
    const { material, by, id, remote } = this.source;
    const spellsPort = (port: number): boolean => this.spells(String(port));
    return guessHosts(material, dotless).map(
      ({ destination: { host, port, scheme, class: hostClass }, nameOnly, typed, span, by: before }) => ({
        kind: "host",
        field: "net_dst",
        guess: this.origin,
        id,
        by: by ?? before,
        remote,
        span,
        typed,
        target: { host, port, scheme, class: hostClass, nameOnly, spellsPort },
      }),
    );
  }

  private calls(interest: Interest | undefined): CallSubject[] {
    this.programs ??= new Map();
    const { programs } = this;
    const isWanted = (typed: string): boolean => {
      let program = programs.get(typed);
      if (!program) {
        const name = programName(typed, this.setting.programs);
        program = { names: name === typed ? [name] : [name, typed], askedFor: undefined, isWanted: true };
        programs.set(typed, program);
      }
      if (program.askedFor !== interest) {
        program.askedFor = interest;
        program.isWanted = interest?.mayHitProgram(program.names) ?? true;
      }
      return program.isWanted;
    };
    const guesses = guessCommands(this.source.material, isWanted);
    return guesses.map((guess) => this.call(guess, programs.get(guess.program)?.names ?? []));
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
      guess: this.origin,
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

  private spells(word: string): boolean {
    this.words ??= new Set(this.source.material.passages.flatMap(({ runs }) => runs.flat().map(({ text }) => text)));
    return this.words.has(word);
  }
}
