import type { Command } from "../../syntax/tree.js";
import { type Data, NO_SOURCES, type Sources } from "./value.js";

export const STDIN = "0";
export const STDOUT = "1";
export const STDERR = "2";

/** What zsh's `>&p` and `<&p` lead to. */
export const TO_COPROCESS = "to coprocess";
export const FROM_COPROCESS = "from coprocess";

const FIRST_UNNAMED = 1000;

/** A descriptor that the shell picks is numbered by its place in the text, so that a loop meets the same one again. */
export const descriptorFor = (place: number): string => String(FIRST_UNNAMED + place);
export const isPickedByShell = (descriptor: string): boolean => Number(descriptor) >= FIRST_UNNAMED;

/** What a file descriptor leads to. */
export interface Endpoint {
  /** Where the store keeps its content. */
  key: string | undefined;
  /** Fixed content, as of a here-document. */
  content: Data | undefined;
  /** The effects at the other end. */
  effects: Sources;
  /** The first command that may have taken some of its content, and whether another may have too. */
  reader: Command | undefined;
  readers: 0 | 1 | "several";
  /** The file or folder that is open, and what for. */
  file: { path: string; read: boolean; written: boolean } | undefined;
}

export const endpointOf = (key: string | undefined, content: Data | undefined, effects = NO_SOURCES): Endpoint => ({
  key,
  content,
  effects,
  reader: undefined,
  readers: 0,
  file: undefined,
});

/** The redirected descriptors, by number. */
export type Descriptors = Map<string, Endpoint[]>;
