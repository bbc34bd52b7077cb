import { hasWrittenTarget } from "../keys/matchers.js";
import { namesTool } from "../keys/where.js";
import type { SourceNode } from "../source/node.js";

/** The values that weaken a rule. `ask` is not among them: it is as often meant to make one stricter. */
const LOOSER = new Map<string, readonly unknown[]>([
  ["action", ["log", "warn"]],
  ["mode", ["observe"]],
  ["severity", ["LOW"]],
  ["sensitive", [false]],
  ["floor", [false]],
]);
const NEUTRAL = ["id", "description", "message", "tags"];

/** An entry of `rules` that says nothing of what to match, and so can only change an earlier rule. */
export const isBareOverride = (entry: SourceNode): boolean =>
  !hasWrittenTarget(entry) &&
  !entry.get("fields") &&
  !entry.get("event_types") &&
  !entry.get("adds") &&
  !namesTool(entry);

/** An entry of `rules` that only weakens an earlier rule, so that it is safe to ignore if there is none. */
export function onlyLoosens(entry: SourceNode): boolean {
  if (entry.get("enabled")?.value === false) return isBareOverride(entry);
  const changes = entry.entries.filter(([key]) => !NEUTRAL.includes(key));
  return (
    changes.length > 0 &&
    changes.every(([key, { value }]) => key === "disable_patterns" || LOOSER.get(key)?.includes(value))
  );
}
