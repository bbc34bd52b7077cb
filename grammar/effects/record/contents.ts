// What the command has put into files, so that reading or running one later is followed.
import { MAX_COMMAND_BYTES } from "../../limits.js";
import { isGlob, UNKNOWN } from "../marks.js";
import { isBeneath } from "../paths.js";
import { matchesPattern } from "../pattern.js";
import type { Shell } from "../state/shell.js";
import {
  type Data,
  joinValues,
  mergeSources,
  NO_SOURCES,
  type Sources,
  sourcesOf,
  textValue,
  type Value,
  type Values,
} from "../state/value.js";
import { candidatesFor } from "./beneath.js";

/** Another machine has other files. */
export const contentKey = (shell: Shell, path: string): string => (shell.remote ? `//remote${path}` : path);

/** A pattern may stand for several files, so writing to it never takes away what it held. */
export function setContent(shell: Shell, path: string, contents: Values): void {
  const key = contentKey(shell, path);
  if (isGlob(path))
    markContentUnknown(
      shell,
      writtenAt(shell, path, false).filter((other) => other !== key),
      sourcesOf(contents),
    );
  if (isGlob(path) && shell.store.has(key)) shell.store.add(key, contents);
  else shell.store.set(key, contents);
  shell.written.add(key);
}

/** These files may now hold anything. */
export function markContentUnknown(shell: Shell, keys: Iterable<string>, sources: Sources): void {
  for (const key of keys) {
    shell.budget.spend(0.25);
    shell.store.add(key, [textValue(UNKNOWN, sources)]);
  }
}

function appended(old: Value, data: Data): Value {
  const start = old.kind === "inherited" ? `${UNKNOWN}\n` : old.text;
  const added = data.text === UNKNOWN && start.endsWith(UNKNOWN) ? "" : data.text;
  const text = start.length + added.length > MAX_COMMAND_BYTES ? UNKNOWN : start + added;
  return textValue(text, mergeSources(old.sources, data.sources));
}

export function appendContent(shell: Shell, key: string, data: Data, surely: boolean): void {
  const old = shell.store.get(key);
  let values = surely ? undefined : old;
  for (const value of old) values = values ? joinValues(values, [appended(value, data)]) : [appended(value, data)];
  shell.budget.spend((old.length - 1) / 4);
  shell.store.set(key, values ?? old);
}

/** What was written to a folder above `path` under names that are not known, as by unpacking an archive. */
function sourcesAbove(shell: Shell, path: string): Sources {
  let sources = NO_SOURCES;
  if (shell.written.size === 0) return sources;
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
    shell.budget.spend(0.1);
    sources = mergeSources(sources, sourcesOf(shell.store.get(contentKey(shell, path.slice(0, end)))));
  }
  return sources;
}

/** The keys of files written so far that a path or pattern takes in. */
export function writtenAt(shell: Shell, path: string, tree: boolean): string[] {
  if (shell.written.size === 0) return [];
  const key = contentKey(shell, path);
  const glob = isGlob(path);
  if (!glob && !tree) return shell.written.has(key) ? [key] : [];
  const candidates = candidatesFor(shell.written, key);
  shell.budget.spend(candidates.length / (glob ? 4 : 50));
  return candidates.filter(
    (written) => written === key || isBeneath(written, key) || (glob && matchesPattern(key, written) !== false),
  );
}

export function sourcesAt(shell: Shell, path: string, tree: boolean): Sources {
  if (shell.written.size === 0) return NO_SOURCES;
  let sources = NO_SOURCES;
  for (const key of writtenAt(shell, path, tree)) sources = mergeSources(sources, sourcesOf(shell.store.get(key)));
  return mergeSources(sources, sourcesAbove(shell, path));
}
