import { rmSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { DAY_MS } from "../units.js";
import { logFileNames, logFolder, namesIn, sessionsFolder, startOfDay } from "./files.js";

/** A session can be resumed after its lines have gone, and must not use an index again. */
const COUNT_DAYS = 365;
/** By the kind of a session's file, where that is less. */
const KEPT_DAYS: Record<string, number> = { ".claims": 1, ".memory": 30, ".unsettled": 30 };

/** Deletes the files whose every line is older than `days`, and the state of sessions that are long over. */
export function removeExpired(home: string, days: number, now: number): void {
  for (const name of logFileNames(home)) {
    if (startOfDay(name) + DAY_MS <= now - days * DAY_MS) rmSync(join(logFolder(home), name), { force: true });
  }
  for (const name of namesIn(sessionsFolder(home))) {
    const path = join(sessionsFolder(home), name);
    const keptDays = KEPT_DAYS[extname(name)] ?? days + COUNT_DAYS;
    const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? now;
    if (changed < now - keptDays * DAY_MS) rmSync(path, { force: true });
  }
}
