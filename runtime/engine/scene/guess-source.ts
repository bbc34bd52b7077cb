import type { Budget } from "../../../grammar/effects/guesses/budget.js";
import type { Material } from "../../../grammar/effects/guesses/material.js";
import type { EffectId } from "../../../grammar/effects/types.js";
import type { ProgramModel } from "../../../grammar/programs/model.js";
import type { CallTarget } from "../commands/match.js";
import type { EvaluateOptions } from "../types.js";
import type { GuessOrigin } from "./subject.js";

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

export const originOf = ({ by }: GuessSource): GuessOrigin => (by === undefined ? "doubt" : "argument");
