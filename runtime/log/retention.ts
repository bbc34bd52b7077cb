import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../units.js";
import { logFileNames, logFolder, namesIn, sessionsFolder, startOfDay } from "./files.js";

/** A session can be resumed after its lines have gone, and must not use an index again. */
const COUNT_DAYS = 365;

/** Deletes the files whose every line is older than `days`, and the state of sessions that are long over. */
export function removeExpired(home: string, days: number, now: number): void {
  for (const name of logFileNames(home)) {
    if (startOfDay(name) + DAY_MS <= now - days * DAY_MS) rmSync(join(logFolder(home), name), { force: true });
  }
  for (const name of namesIn(sessionsFolder(home))) {
    const path = join(sessionsFolder(home), name);
    const keptDays = name.endsWith(".claims") ? 1 : days + COUNT_DAYS;
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now;
    if (changed < now - keptDays * DAY_MS) rmSync(path, { force: true });
  }
}
