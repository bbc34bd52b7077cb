import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Diagnostics } from "recheck";
import type { Pattern } from "../../runtime/engine/compiled.js";
import { policycHome } from "../../runtime/home.js";
import { messageOf } from "../../runtime/user-error.js";
import { type Cost, CostCache, keyOf } from "./cost-cache.js";
import { exponentialAttack } from "./exponential.js";
import { type Form, plainForm } from "./plain-form.js";
import { polynomialCost } from "./polynomial.js";
import { repeatAttack } from "./repeat-attack.js";
import { withShortCounts } from "./short-counts.js";

const QUICK_LIMIT_MS = 700;
const TIME_LIMIT_MS = 4000;
/** If the analyser's process dies, its answer never comes. */
const ANSWER_LIMIT_MS = 30_000;
const MOST_JOBS = 8;

export interface DeepCheckOptions {
  /** The folder that holds `cache/`; policyc's home if left out. */
  home?: string;
  /** How many patterns are analysed at once; one a core if left out. */
  jobs?: number;
  /** Called only while patterns that are not in the cache are analysed. */
  onProgress?: (done: number, total: number) => void;
}

const isBusy = (): boolean => (os.loadavg()[0] ?? 0) > 2 * os.availableParallelism();

/** An analysis that ran out of time on a busy machine is tried again on a calm one. */
const isSettled = (cost: Cost | undefined): boolean =>
  cost !== undefined && !(cost.growth === "undecided" && cost.hurried && !isBusy());

/** With no repeat and few choices, each starting point costs a small, fixed amount. */
const isPlainlyLinear = (pattern: Pattern): boolean => {
  const operators = plainForm(pattern).source.replace(/\\.|\[(?:\\.|[^\]])*\]|\(\?/g, "");
  return !/[*+{]/.test(operators) && operators.replace(/[^?|]/g, "").length < 12;
};

function quickCost(pattern: Pattern): Cost | undefined {
  if (isPlainlyLinear(pattern)) return { growth: "linear" };
  const attack = exponentialAttack(pattern);
  return attack === undefined ? undefined : { growth: "exponential", attack };
}

/** Analyses each pattern's backtracking by its automaton, or else with recheck, and returns the answers as a look-up. */
export async function analyseCosts(
  patterns: readonly Pattern[],
  { home = policycHome(), jobs = Math.min(os.availableParallelism(), MOST_JOBS), onProgress }: DeepCheckOptions = {},
): Promise<(pattern: Pattern) => Cost> {
  const cache = new CostCache(home);
  const failures = new Map<string, Cost>();
  const distinct = new Map(patterns.map((pattern) => [keyOf(pattern), pattern]));
  const unmet = [...distinct.values()].filter((each) => !quickCost(each) && !isSettled(cache.get(each)));
  const total = unmet.length;
  const waiting: Pattern[] = [];
  let done = 0;
  if (total > 0) onProgress?.(0, total);
  for (const pattern of unmet) {
    const cost = polynomialCost(pattern);
    if (cost === undefined) waiting.push(pattern);
    else {
      cache.set(pattern, cost);
      onProgress?.(++done, total);
    }
  }

  async function work(): Promise<void> {
    for (let pattern = waiting.shift(); pattern; pattern = waiting.shift()) {
      try {
        cache.set(pattern, await analyse(pattern));
      } catch (error) {
        failures.set(keyOf(pattern), { growth: "undecided", why: `the analyser failed: ${messageOf(error)}` });
      }
      onProgress?.(++done, total);
    }
  }
  if (waiting.length > 0) {
    // The first call starts the analyser; several at once would each start their own.
    await ask({ source: "a", flags: "" }).catch(() => undefined);
    await Promise.all(Array.from({ length: jobs }, work));
  }
  return (pattern) =>
    quickCost(pattern) ??
    cache.get(pattern) ??
    failures.get(keyOf(pattern)) ?? { growth: "undecided", why: "it was not analysed" };
}

async function analyse(pattern: Pattern): Promise<Cost> {
  const giveUp = new AbortController();
  const answer = ask(withShortCounts(plainForm(pattern)), giveUp.signal);
  // While a slow analysis goes on, look for a text that stalls the real regex. That ends it.
  const early = await Promise.race([answer, sleep(QUICK_LIMIT_MS, undefined, { ref: false })]);
  const attack = early && early.status !== "unknown" ? undefined : repeatAttack(pattern);
  if (attack !== undefined) giveUp.abort();
  const result = await answer;
  return result.status === "unknown" && attack ? { growth: "polynomial", attack } : costOf(result);
}

async function ask({ source, flags }: Form, signal?: AbortSignal): Promise<Diagnostics> {
  const { check } = (await import("recheck")).default;
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("it gave no answer")), ANSWER_LIMIT_MS);
  });
  try {
    return await Promise.race([
      check(source, flags, { timeout: TIME_LIMIT_MS, randomSeed: 0, ...(signal && { signal }) }),
      silence,
    ]);
  } finally {
    clearTimeout(timer);
  }
}

function costOf(result: Diagnostics): Cost {
  if (result.status === "safe") return { growth: "linear" };
  if (result.status === "unknown") {
    const { error } = result;
    if ("message" in error) return { growth: "undecided", why: error.message };
    return { growth: "undecided", why: "the analysis ran out of time", hurried: isBusy() };
  }
  // Exponential time has been ruled out, and is what its fuzzer calls any steep growth.
  return { growth: "polynomial", attack: result.attack.pattern };
}
