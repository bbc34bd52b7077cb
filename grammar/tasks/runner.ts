// What a task runner's reader is given, and where it reports. Texts may hold the marks of `effects/marks.ts`.

export interface Word {
  text: string;
  /** Its place among the call's words. */
  at: number;
}

/** A call, as its program's model divides it. */
export interface TaskCall {
  program: string;
  /** All words, the program's name first. */
  words: readonly string[];
  /** Under its first name. */
  subcommand: Word | undefined;
  operands: readonly Word[];
  /** Where it was started, and where its flags have then taken it. */
  startFolder: string;
  folder: string;
  /** Both look only before the word at `end`, if that is given. */
  has(flag: string, end?: number): boolean;
  values(flag: string, end?: number): string[];
}

export interface Place {
  file: string;
  line: number;
}

/** Shell text that a task runs, in a shell of its own. */
export interface Step {
  /** Undefined for text that is in no file of the project. It counts as typed. */
  place: Place | undefined;
  text: string;
  folder: string;
  variables?: ReadonlyMap<string, string>;
  /** `$1` and so on. */
  words?: readonly string[];
  /** Other files that its text may come from. If one of them counts as typed, so does the step. */
  shapedBy?: readonly string[];
  /** From a reader that knows which lines shaped it: whether any is new. Only then does it count as typed. */
  isNew?: boolean;
}

/** The files and variables around a call. Paths are absolute. */
export interface Project {
  read(path: string): string | undefined;
  write(path: string, text: string): void;
  /** The file counts as typed, and its last commit lacks one of these lines. */
  isNew(path: string, lines: readonly string[]): boolean;
  glob(pattern: string): string[];
  /** Undefined if it is not set. */
  variable(name: string): string | undefined;
  gitAlias(folder: string, name: string): string | undefined;
  gitRoot(folder: string): string | undefined;
  /** This word names a task or its file, so it is no program or script. */
  claim(word: string): void;
  run(step: Step): void;
  /** Runs the step, and gives what it prints. */
  output(step: Step): string;
  /** This text may run, and cannot be followed. */
  doubt(place: Place, text: string): void;
}

export type Runner = (call: TaskCall, project: Project) => void;

/** Thrown by a reader that can go no further. The whole file is then in doubt. */
export class CannotFollow extends Error {}
