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
const MATCHING = [
  "paths",
  "hosts",
  "commands",
  "patterns",
  "add_patterns",
  "condition",
  "when",
  "fields",
  "event_types",
];

/** An entry of `rules` that only weakens an earlier rule, so that it is safe to ignore if there is none. */
export function onlyLoosens(entry: SourceNode): boolean {
  if (entry.get("enabled")?.value === false) return !MATCHING.some((key) => entry.get(key));
  const changes = entry.entries.filter(([key]) => !NEUTRAL.includes(key));
  return (
    changes.length > 0 &&
    changes.every(([key, { value }]) => key === "disable_patterns" || LOOSER.get(key)?.includes(value))
  );
}
