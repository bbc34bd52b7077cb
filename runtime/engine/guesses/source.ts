import type { EffectId } from "../../../grammar/effects/types.js";
import type { ProgramModel } from "../../../grammar/programs/model.js";
import type { GuessOrigin } from "../activity/subject.js";
import type { CallTarget } from "../commands/match.js";
import type { EvaluateOptions } from "../types.js";
import type { GuessInput } from "./input.js";
import type { GuessLimit } from "./limit.js";

export interface GuessSource {
  input: GuessInput;
  /** The program or tool whose arguments these are. Left out for the whole command. */
  by?: string;
  id?: EffectId;
  remote?: true;
}

export interface GuessContext {
  home: string;
  programs: readonly ProgramModel[];
  limit: GuessLimit;
  resolve: EvaluateOptions["resolve"];
  foundCall(words: readonly string[]): CallTarget | undefined;
}

/** Says what rules can hit, so that other words need not be made into guesses. */
export interface GuessFilter {
  mayHitProgram(names: readonly string[]): boolean;
  readonly hasDotlessHosts: boolean;
}

export const originOf = ({ by }: GuessSource): GuessOrigin => (by === undefined ? "doubt" : "argument");
