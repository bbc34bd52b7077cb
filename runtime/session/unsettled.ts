// Nothing names the files that an archive unpacks, so they are known by when they arrived. That time ends at the first
// call to find the folder changed. A small file lists the folders to look at, which spares each call the journal.

import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { attempt } from "../attempt.js";
import type { Environment } from "../caller.js";
import { hasRun, isTimed } from "./history.js";
import type { JournalLine, KeptChange } from "./journal.js";
import { opened } from "./seal.js";

type Unsettled = Pick<KeptChange, "path" | "glob" | "was"> & { time: number };

const MAX_WAITING = 32;

export function noteUnsettled(file: string, waiting: readonly object[]): void {
  const text = waiting.slice(-MAX_WAITING).map((it) => `${JSON.stringify(it)}\n`);
  if (text.length > 0) appendFileSync(file, text.join(""), { mode: 0o600 });
}

export const unsettledIn = ({ time, changes = [] }: JournalLine): Unsettled[] =>
  changes
    .filter((it) => isTimed(it) && it.from !== undefined)
    .map(({ path, glob, was }) => ({ path, glob, was, time }));

/** The times of the lines whose calls have now run. One that is lost here stays open, which only counts more files. */
export function settle(file: string, env: Environment): number[] {
  if (!existsSync(file)) return [];
  const lines = attempt(() => readFileSync(file, "utf8").split("\n")) ?? [];
  const all = lines.flatMap((line) => {
    const entry = opened<Unsettled>(line, env);
    return entry ? { ...entry, line } : [];
  });
  const settled = new Set(all.filter((it) => attempt(() => hasRun(it))).map(({ time }) => time));
  if (settled.size === 0 && all.length <= MAX_WAITING) return [];
  attempt(() => {
    rmSync(file);
    noteUnsettled(
      file,
      all.filter(({ time }) => !settled.has(time)).map(({ line }) => JSON.parse(line)),
    );
  });
  return [...settled];
}
