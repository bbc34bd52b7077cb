import { closeSync, fstatSync, openSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../fingerprint.js";
import { parseFields } from "../json-fields.js";
import { readRange } from "./append.js";
import { logFileNames, logFolder } from "./files.js";
import { isLogRecord, LOG_FORMAT, type LogRecord } from "./record.js";

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 16 * 1024 * 1024;
/** Enough of a file's first line to hold its id and time. */
const HEAD_BYTES = 128;
const NEWLINE = 0x0a;

export interface LoggedLine {
  record: LogRecord;
  /** The file's name in the log's folder. */
  file: string;
  /** Store it by `file`, and give it back to go on after this line. */
  position: string;
}

export interface SkippedLine {
  file: string;
  offset: number;
  /** `newer`: written in a format that this release does not know. */
  reason: "damaged" | "newer";
}

export interface ReadOptions {
  /** By file, the position of the last line that was read. A file that was replaced since is read from its start. */
  from?: Readonly<Record<string, string>>;

  onSkip?: (line: SkippedLine) => void;
}

/** Streams the log under a policyc home, oldest file first. */
export function* readLog(home: string, options: ReadOptions = {}): Generator<LoggedLine> {
  for (const name of logFileNames(home)) {
    try {
      yield* readLines(join(logFolder(home), name), name, options);
    } catch (error) {
      // Retention may delete a file after it was listed.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
}

function* readLines(path: string, file: string, { from, onSkip }: ReadOptions): Generator<LoggedLine> {
  const handle = openSync(path, "r");
  try {
    const { size } = fstatSync(handle);
    const head = fingerprint(readRange(handle, 0, HEAD_BYTES).toString("latin1"));
    const [storedOffset, storedHead] = from?.[file]?.split("@") ?? [];
    const start = storedHead === head && Number(storedOffset) <= size ? Number(storedOffset) : 0;
    for (const { text, offset, end, closed } of splitLines(handle, start, size)) {
      if (text.trim() === "") continue;
      const value = parseFields(text.replace(/^\uFEFF/, ""));
      if (isLogRecord(value)) yield { record: value, file, position: `${end}@${head}` };
      // A last line without its newline may still be being written.
      else if (closed) onSkip?.({ file, offset, reason: Number(value?.v) > LOG_FORMAT ? "newer" : "damaged" });
    }
  } finally {
    closeSync(handle);
  }
}

interface Line {
  text: string;
  offset: number;
  end: number;
  closed: boolean;
}

function* splitLines(handle: number, start: number, size: number): Generator<Line> {
  let offset = start;
  for (let at = start; at < size; at += CHUNK_BYTES) {
    const chunk = readRange(handle, at, Math.min(size, at + CHUNK_BYTES));
    for (let found = chunk.indexOf(NEWLINE); found >= 0; found = chunk.indexOf(NEWLINE, found + 1)) {
      const text = offset >= at ? chunk.toString("utf8", offset - at, found) : textAt(handle, offset, at + found);
      yield { text, offset, end: at + found + 1, closed: true };
      offset = at + found + 1;
    }
  }
  if (offset < size) yield { text: textAt(handle, offset, size), offset, end: size, closed: false };
}

/** No record is as long as the limit, so the start of such a line serves to show that it is damaged. */
const textAt = (handle: number, start: number, end: number): string =>
  readRange(handle, start, Math.min(end, start + MAX_LINE_BYTES)).toString();
