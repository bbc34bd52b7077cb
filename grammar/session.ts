// What the earlier calls of a session left in files.
import type { Call } from "./effects/inspection.js";
import type { NetworkEffect, ReadEffect } from "./effects/types.js";

export type FilePlace = Pick<ReadEffect, "path" | "tree" | "within" | "glob">;

export type ReadOrigin = Omit<ReadEffect, "span"> & { loaded?: true };
export type HostOrigin = Omit<NetworkEffect, "span">;
export type CallOrigin = Pick<Call, "names" | "args" | "subcommandNames" | "flags">;

/** Where a file's data came from: a file that was read, a host, or a program's output. Plain JSON. */
export type FileOrigin = ReadOrigin | HostOrigin | CallOrigin;

/** Paths are absolute and clean. */
export interface SessionMemory {
  /** An earlier call wrote this very file. */
  wrote(path: string): boolean;
  /** The file, or a folder above it, was not there until an earlier call wrote it. */
  created(path: string): boolean;
  /** Whether the session made all of the file's uncommitted changes. Undefined leaves that to `wrote` and `created`. */
  isOwnWork?(path: string, committedText: (path: string) => string | undefined): boolean | undefined;
  /** What flowed into the files at this place, by any number of steps. */
  origins(place: FilePlace): readonly FileOrigin[];
  /** The rules that earlier calls matched. */
  rules(): readonly string[];
}
