import type { GitHost } from "./git/host.js";
import type { SessionMemory } from "./session.js";

/** `special` is a device, a pipe, or a file that cannot be read. */
export type FileText = { text: string } | { unread: "binary" | "large" | "special" };

/** All that the pure code may ask of a machine. Each answer is synchronous and bounded, and none runs the workspace's code. */
export interface Host extends GitHost {
  /** Further paths that a path or glob stands for, by links and matching names. They are added, never substituted. */
  resolve?: ((path: string, glob: boolean) => readonly string[]) | undefined;
  /** The text of a file that a call runs, by its absolute path. Undefined if there is none. */
  file?: ((path: string) => FileText | undefined) | undefined;
  /** As `file`, for one whose text no log may keep: a program's settings, or a file that the call changes. */
  privateFile?: Host["file"];
  /** The account that the agent runs as. */
  user?: (() => string | undefined) | undefined;
  /** The arguments of the agent's tool, for an event that has no `tool_input`. */
  toolInput?: unknown;
  /** What the session's earlier calls left. */
  session?: SessionMemory | undefined;
  /** A variable that the call inherits: undefined if it is not set, and null if that cannot be told. */
  variable?: ((name: string) => string | undefined | null) | undefined;
  /** The names of those that are set. */
  variableNames?: (() => readonly string[]) | undefined;
}

export interface HostOptions {
  /** A plain object of functions, asked for what the text does not say. */
  host?: Host | undefined;
  /** Short for `host: { resolve }`. If both are given, both are asked. */
  resolve?: Host["resolve"];
}

export function hostOf({ host = {}, resolve }: HostOptions = {}): Host {
  if (!resolve) return host;
  return { ...host, resolve: (path, glob) => [...resolve(path, glob), ...(host.resolve?.(path, glob) ?? [])] };
}
