import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Pattern } from "../../runtime/engine/compiled.js";
import { plainForm } from "./plain-form.js";

const FORMAT = 2;

/** How matching time grows with the text. `attack` is a JavaScript expression for the text that shows it. */
export type Cost =
  | { growth: "linear" }
  | { growth: "polynomial" | "exponential"; attack: string }
  /** `hurried`: the machine was busy. */
  | { growth: "undecided"; why: string; hurried?: boolean };

/** Patterns that are written otherwise but translate alike share an answer. */
export function keyOf(pattern: Pattern): string {
  const { source, flags } = plainForm(pattern);
  return `/${source}/${flags}`;
}

function isCost(value: Partial<Record<string, unknown>>): value is Cost {
  if (value.growth === "undecided") return typeof value.why === "string";
  if (value.growth === "exponential" || value.growth === "polynomial") return typeof value.attack === "string";
  return value.growth === "linear";
}

function entriesOf(line: string): [string, Cost][] {
  try {
    const [regex, cost] = JSON.parse(line);
    return typeof regex === "string" && isCost(cost) ? [[regex, cost]] : [];
  } catch {
    return [];
  }
}

/** One line an answer, appended as it comes: a run that is interrupted keeps its work, and runs can share the file. */
export class CostCache {
  readonly file: string;
  private costs = new Map<string, Cost>();

  constructor(home: string) {
    const { version } = createRequire(import.meta.url)("recheck/package.json");
    this.file = join(home, "cache", `regex-${FORMAT}-recheck-${version}.jsonl`);
    try {
      this.costs = new Map(readFileSync(this.file, "utf8").split("\n").filter(Boolean).flatMap(entriesOf));
    } catch {
      // Without a cache, every pattern is analysed.
    }
  }

  get(pattern: Pattern): Cost | undefined {
    return this.costs.get(keyOf(pattern));
  }

  set(pattern: Pattern, cost: Cost): void {
    const regex = keyOf(pattern);
    this.costs.set(regex, cost);
    try {
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      // The newline comes first, so that a line which was cut short damages no other.
      appendFileSync(this.file, `\n${JSON.stringify([regex, cost])}`, { mode: 0o600 });
    } catch {
      // The next run analyses it again.
    }
  }
}
