// What a language is, and all that its reader may report or ask. Texts carry the marks of `effects/marks.ts`.
import type { AnyEffect, EffectField, Span } from "../effects/types.js";
import type { CodeLanguage } from "../programs/model.js";

/** The effects whose output a piece of data came from. */
export type Sources = readonly AnyEffect[];

export interface Data {
  text: string;
  sources: Sources;
}

export interface Word extends Data {
  /** It may stand for several words, or none. */
  spread?: boolean | undefined;
}

export type LanguageName = CodeLanguage | "sed" | "awk";

export interface Language {
  /** Started like this, the program reads its code in a way that is not followed. */
  refuses?(launch: Launch): boolean;
  /** What a file's path has after the name that it is imported by, such as `.py`. */
  moduleSuffix?: RegExp;
  /** The endings that are tried on a name that is imported, or run. With packages, a bare name may be a local file. */
  modules?: { imported: readonly string[]; run: readonly string[]; hasPackages: boolean };
  /** Code that is read without a doubt counts as followed whole, and its text as data. */
  read(code: Data, recorder: EffectRecorder): void;
}

/** How the program that runs the code was started. */
export interface Launch {
  /** Its model's name. */
  program: string;
  name: Word;
  /** Without the word that holds the code. A script's path comes first. */
  operands: readonly Word[];
  /** Whether a flag, or a word of some role, was given. */
  has(name: string): boolean;
}

/** `tree` is all beneath the path, and `within` is unknown names beneath it. */
export type Extent = "itself" | "tree" | "within";

export interface Command {
  /** Shell text, or a program and its arguments. */
  line: Data | readonly Word[];
  /** Left out, the folder that the code started in. */
  folder?: string;
  /** What the code set, over the variables that it inherited. */
  variables?: ReadonlyMap<string, Data>;
  /** The inherited variables may be gone. */
  clearsVariables?: boolean;
  /** Left out, the command shares the code's standard input. */
  input?: Data | undefined;
}

/**
 * Spans are offsets in the code; left out, they are all of it.
 * A relative path starts from `folder`, and one with an unknown part is doubt.
 */
export interface EffectRecorder {
  readonly launch: Launch;
  readonly folder: string;
  readonly home: string;
  /** The absolute path of the script, if the code is in one. */
  readonly file: string | undefined;
  /** For a module, the code that imports it. */
  readonly importer: string | undefined;
  /** Each value that a variable may have. Undefined stands for not set. */
  variable(name: string): readonly (Data | undefined)[];
  input(): Data;
  /** Where all that the program has been given so far comes from. */
  received(): Sources;
  print(data: Data): void;

  /** Returns where the content comes from. */
  read(path: string, extent: Extent, span?: Span): Sources;
  /** `content` is all that the file then holds; left out, any of the program's output. Returns the effects. */
  write(path: string, extent: Extent, content?: Data, span?: Span): Sources;
  change(op: "delete" | "chmod", path: string, extent: Extent, span?: Span): void;
  /** Later uses of `path` reach `target`. Both are absolute. */
  link(path: string, target: string): void;
  /** `address` is a URL or `host:port`. */
  connect(address: string, span?: Span): Sources;
  flow(from: Sources, to: Sources): void;
  /** The data is run as code. */
  flowAsCode(from: Sources): void;
  /** The code decodes or unpacks some data. Returns what stands for that step, as a source of the result. */
  decodes(): Sources;
  /** Returns where the command's output comes from. */
  run(command: Command, span?: Span): Sources;
  /** SQL that a database is given. */
  query(text: string, span?: Span): void;

  /** A module is imported, by its name or path. One that is not the language's own makes the call opaque. */
  imports(module: string, isOpaque: boolean, span?: Span): void;
  /** A value that is handed to opaque code. */
  guess(text: string, span?: Span): void;
  doubt(reason: "inline-code" | "dynamic-code", fields: readonly EffectField[], span?: Span): void;
}
