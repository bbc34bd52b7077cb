import type { Located, Script } from "../../grammar/syntax/tree.js";
import type { CallWords } from "./calls.js";

export interface Original {
  command: string;
  script: Script;
  calls: CallWords[];
  /** Undefined if the command may change it. */
  cwd: string | undefined;
  home: string | undefined;
}

export interface Replacement extends Located {
  text: string;
}

/** One way to say the same thing differently. */
export interface Kind {
  name: string;
  /** Each list of replacements, made together, gives one respelling. */
  respell(original: Original): Replacement[][];
}

export const replace = ({ start, end }: Located, text: string): Replacement => ({ start, end, text });

export const insert = (at: number, text: string): Replacement => ({ start: at, end: at, text });
