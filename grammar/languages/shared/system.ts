// All that a language's reader may tell, or ask of, the rest of the analyser. Texts carry the marks of `marks.ts`.
import type { EffectField, EffectId, Span } from "../../effects/types.js";

/** The effects whose output a piece of data came from. */
export type Sources = readonly EffectId[];

export interface Data {
  text: string;
  sources: Sources;
}

export interface Word extends Data {
  /** It may stand for several words, or none. */
  spread?: boolean | undefined;
}

/** `tree` is all beneath the path, and `within` is unknown names beneath it. */
export type Extent = "itself" | "tree" | "within";

export interface Command {
  /** Shell text, or a program and its arguments. */
  line: Data | readonly Word[];
  folder: string;
  /** What the code set, over the variables that it inherited. */
  variables: ReadonlyMap<string, Data>;
  /** The inherited variables may be gone. */
  clearsVariables: boolean;
  /** Left out, the command shares the code's standard input. */
  input: Data | undefined;
}

/** Spans are offsets in the code. A relative path starts from `folder`, and one with an unknown part is doubt. */
export interface System {
  readonly folder: string;
  readonly home: string;
  /** The absolute path of the script, if the code is in one. */
  readonly file: string | undefined;
  /** `sys.argv`, or `process.argv`. */
  readonly arguments: readonly Word[];
  /** Each value that a variable may have. Undefined stands for not set. */
  variable(name: string): readonly (Data | undefined)[];
  input(): Data;
  print(data: Data): void;

  /** Returns where the content comes from. */
  read(path: string, extent: Extent, span: Span): Sources;
  /** Returns the effects, for later flows. `content` is all that the file then holds. */
  write(path: string, extent: Extent, content: Data, span: Span): Sources;
  change(op: "delete" | "chmod", path: string, extent: Extent, span: Span): void;
  /** Later uses of `path` reach `target`. Both are absolute. */
  link(path: string, target: string): void;
  /** `address` is a URL or `host:port`. */
  connect(address: string, span: Span): Sources;
  flow(from: Sources, to: Sources): void;
  /** The data is run as code. */
  flowAsCode(from: Sources): void;
  /** Returns where the command's output comes from. */
  run(command: Command, span: Span): Sources;
  /** Text that a service runs, such as SQL. */
  query(text: string, span: Span): void;

  /** A module is imported, by its name or path. One that is not the language's own makes the call opaque. */
  imports(module: string, isOpaque: boolean, span: Span): void;
  /** A value that is handed to opaque code. */
  guess(text: string, span: Span): void;
  doubt(reason: "inline-code" | "dynamic-code", fields: readonly EffectField[], span: Span): void;
}
