import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const LOG_FILE = /^events-(\d{4}-\d{2}-\d{2})-(\d+)\.jsonl$/;

export const logFolder = (home: string): string => join(home, "log");
export const sessionsFolder = (home: string): string => join(home, "sessions");

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return [];
    throw error;
  }
}

/** The names of the log's files, oldest first. */
export const logFileNames = (home: string): string[] =>
  namesIn(logFolder(home))
    .filter((name) => LOG_FILE.test(name))
    .sort((one, other) => startOfDay(one) - startOfDay(other) || partOf(one) - partOf(other));

export const startOfDay = (name: string): number => Date.parse(LOG_FILE.exec(name)?.[1] ?? "");
const partOf = (name: string): number => Number(LOG_FILE.exec(name)?.[2]);

/**
 * The first of the day's files that still has room. Rotation starts a file and never renames one,
 * so writers need no lock and a reader's position stays true.
 */
export function currentLogFile(home: string, time: Date, maxBytes: number): { path: string; isNew: boolean } {
  const day = time.toISOString().slice(0, 10);
  for (let part = 0; ; part++) {
    const path = join(logFolder(home), `events-${day}-${String(part).padStart(3, "0")}.jsonl`);
    const size = statSync(path, { throwIfNoEntry: false })?.size;
    if (size === undefined || size < maxBytes) return { path, isNew: size === undefined };
  }
}
