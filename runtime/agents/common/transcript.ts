import { closeSync, openSync, promises, readSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type Fields, parseFields } from "../../json-fields.js";

/** Opening a pipe would never return. */
export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

export const transcriptOf = ({ transcript_path: path }: Fields): string | undefined =>
  typeof path === "string" && isAbsolute(path) ? path : undefined;

/** The JSON lines of a transcript: the first, and then those that hold `word`. A line that is torn has no fields. */
export async function* entriesOf(file: string, signal: AbortSignal, word = ""): AsyncIterable<Fields> {
  if (!isFile(file)) return;
  const handle = await promises.open(file);
  try {
    let count = 0;
    for await (const line of handle.readLines()) {
      signal.throwIfAborted();
      if (count++ === 0 || line.includes(word)) yield parseFields(line) ?? {};
    }
  } finally {
    await handle.close();
  }
}

const MAX_FIRST_LINE = 1024 * 1024;

export function firstEntryOf(file: string): Fields {
  if (!isFile(file)) return {};
  const [descriptor, head] = [openSync(file, "r"), Buffer.alloc(MAX_FIRST_LINE)];
  try {
    return parseFields(head.toString("utf8", 0, readSync(descriptor, head)).split("\n", 1)[0] ?? "") ?? {};
  } finally {
    closeSync(descriptor);
  }
}

export const joinTexts = (texts: unknown[]): string => texts.filter((text) => typeof text === "string").join("\n");
