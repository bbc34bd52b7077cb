// Whether all that a file holds beyond the last commit is the session's own work.
import { KEY_FILE, VARIABLES_FILE } from "../../grammar/programs/places.js";
import { fingerprint } from "../fingerprint.js";
import { readText } from "../host/files.js";
import { ancestorsOf } from "../layers/git.js";
import { type Entry, type History, isTimed } from "./history.js";
import type { KeptInflow } from "./journal.js";

/** Enough to tell two versions of a file apart, and too little to give its text away. */
const SUM_LENGTH = 6;

/** Git may change the line ends as it checks a file out. */
const sumOf = (text: string): string =>
  fingerprint(text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")).slice(0, SUM_LENGTH);

export function sumOfFile(path: string): string | undefined {
  const found = KEY_FILE.test(path) || VARIABLES_FILE.test(path) ? undefined : readText(path);
  return found && "text" in found ? sumOf(found.text) : undefined;
}

/** What the entry's call took away from another place. */
export const movedInto = ({ from, line }: Entry): KeptInflow[] =>
  (line.inflows?.[from ?? -1] ?? []).filter(
    ({ origin }) => "path" in origin && line.changes?.some(({ op, path }) => op === "delete" && path === origin.path),
  );

/**
 * Goes back through the file's edits and moves, to where it was new or as committed. `key` is `path` as the journal
 * has it. Undefined if no call met the file by its name.
 */
export function isOwnWork(
  history: History,
  { path, key }: { path: string; key: string },
  committedText: (path: string) => string | undefined,
): boolean | undefined {
  const sums: (string | undefined)[] = [];
  const wasCommitted = (name: string): boolean => {
    const text = sums.some(Boolean) ? committedText(name) : undefined;
    return text !== undefined && sums.includes(sumOf(text));
  };
  let [name, before] = [key, history.lines.length];
  for (;;) {
    const entries = ancestorsOf(name)
      .flatMap((place) => history.byPath.get(place) ?? [])
      .filter(({ op, index }) => op !== "delete" && index < before)
      .sort((one, other) => other.index - one.index || other.path.length - one.path.length);
    const isNew = (entry: Entry): boolean => entry.op === "write" && !entry.was && !isTimed(entry);
    const start = entries.find((entry) => isNew(entry) || movedInto(entry).length > 0);
    for (const entry of entries) if (entry.path === name && entry.index > (start?.index ?? -1)) sums.push(entry.sum);
    if (!start) return sums.length > 0 ? wasCommitted(name) : undefined;
    const [move, other] = movedInto(start);
    if (!move) return true;
    if (wasCommitted(name)) return true;
    if (other || start.glob || move.how !== "copy" || !("path" in move.origin) || move.origin.glob) return false;
    if (name === key) sums.push(sumOfFile(path));
    [name, before] = [move.origin.path + name.slice(start.path.length), start.index];
  }
}
