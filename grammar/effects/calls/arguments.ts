// A call's words, as its model divides them.
import type { Condition, Switch } from "../../programs/model.js";
import type { Arg } from "../state/shell.js";
import type { Flag, Model, PreparedUse } from "./prepared.js";

export interface GivenFlag {
  /** Undefined for a flag that the model lacks. */
  model: Flag | undefined;
  /** The program or subcommand that it was given to. */
  owner: Model;
  names: readonly string[];
  arg: Arg;
  values: Arg[];
  /** For a flag that the model lacks: the next word, which is read as an operand. */
  mayTake?: Arg | undefined;
}

/** A word with what the model says of it. */
export interface PlacedArg {
  arg: Arg;
  uses: readonly PreparedUse[];
  isOperand: boolean;
  previous: Arg | undefined;
  /** The words after it, where it may be a command or a script. */
  rest: readonly Arg[] | undefined;
}

/** A word that is partly unknown, and so may be more than the value or operand that it was taken for. */
export interface UnknownWord {
  arg: Arg;
  mayBeFlag: boolean;
  mayBeSubcommand: boolean;
}

/** What the words leave open about how they divide. */
export interface Ambiguity {
  unknown: UnknownWord[];
  /** Where the patterns stand, each of which may be any number of words. */
  patterns: number[];
  /** Where the operands stand that follow an unlisted flag, and may be its value. */
  afterUnlisted: number[];
  /** The flags that take a value in only some versions of the program. */
  flags: Set<Flag>;
}

export const placedArg = (
  arg: Arg,
  uses: readonly PreparedUse[],
  isOperand: boolean,
  previous?: Arg,
  rest?: readonly Arg[],
): PlacedArg => ({ arg, uses, isOperand, previous, rest });

export class Arguments {
  /** The program's model, then each subcommand's. */
  readonly models: Model[];
  model: Model;
  readonly flags: GivenFlag[] = [];
  readonly operands: Arg[] = [];
  readonly placed: PlacedArg[] = [];
  /** Operands that the model has no slot for. */
  readonly strays: Arg[] = [];
  ambiguity: Ambiguity | undefined = undefined;
  /** The flags' names, and the other things that a condition can name. */
  private readonly present = new Set<string>();

  constructor(program: Model) {
    this.models = [program];
    this.model = program;
  }

  leaveOpen(): Ambiguity {
    this.ambiguity ??= { unknown: [], patterns: [], afterUnlisted: [], flags: new Set() };
    return this.ambiguity;
  }

  has(name: string): boolean {
    return this.present.has(name);
  }

  note(name: string): void {
    this.present.add(name);
  }

  forgetFlags(): void {
    this.present.clear();
  }

  private hasAny(names: readonly string[]): boolean {
    return names.some((name) => this.has(name));
  }

  holds({ when, unless }: Condition): boolean {
    return (!when || this.hasAny(when)) && !(unless && this.hasAny(unless));
  }

  isOn(setting: Switch | undefined): boolean {
    return typeof setting === "object" ? this.hasAny(setting) : setting === true;
  }

  valuesOf(name: string): Arg[] {
    return this.flags.flatMap(({ names, values }) => (names.includes(name) ? values : []));
  }

  lastValue(name: string): string | undefined {
    return this.has(name) ? this.valuesOf(name).at(-1)?.text : undefined;
  }

  get onlyAsksForHelp(): boolean {
    return this.operands.length === 0 && (this.has("--help") || this.has("--version"));
  }
}
