import { globsOf } from "../../../runtime/engine/commands/words.js";
import type { Matchers } from "../../../runtime/engine/compiled.js";
import { GlobMap } from "../../../runtime/engine/glob-map.js";
import { HostLookup, readHostEntry } from "../../../runtime/engine/hosts/match.js";
import { namesTargets } from "../../../runtime/engine/keys/index.js";
import { isPositive } from "../../../runtime/engine/keys/key-test.js";
import { parsePathGlobs } from "../../../runtime/engine/paths/glob.js";
import { PathLookup } from "../../../runtime/engine/paths/lookup.js";
import { memberOf } from "../../keys/hosts.js";
import { ANCHORS, asTarget } from "../../keys/paths.js";
import { stepsOf } from "../../keys/patterns.js";

interface Trie<Value> {
  values: Value[];
  next: Map<string, Trie<Value>>;
}

const newTrie = <Value>(): Trie<Value> => ({ values: [], next: new Map() });

function addSteps<Value>(trie: Trie<Value>, steps: string[], value: Value): void {
  let node = trie;
  for (const step of steps) {
    const child = node.next.get(step) ?? newTrie();
    node.next.set(step, child);
    node = child;
  }
  node.values.push(value);
}

/** The values of every beginning of `steps`. */
function along<Value>(trie: Trie<Value>, steps: string[], start: number): Value[] {
  const found: Value[] = [];
  for (let node: Trie<Value> | undefined = trie, at = start; node; node = node.next.get(steps[at++] ?? "")) {
    found.push(...node.values);
  }
  return found;
}

/** Finds the few rules that could match all that a given one does, so that not every pair has to be compared. */
export class RuleIndex<Value> {
  readonly #paths = new PathLookup<Value>();
  readonly #hosts = new HostLookup<Value>();
  readonly #programs = new GlobMap<Value>();
  readonly #patterns = newTrie<Value>();
  /** Rules with a target key that has no index here. */
  readonly #others: Value[] = [];

  add({ paths = [], hosts = [], commands = [], patterns = [], ...rest }: Matchers, value: Value): void {
    if (namesTargets(rest)) this.#others.push(value);
    for (const glob of paths.filter(isPositive).flatMap(parsePathGlobs)) this.#paths.add(glob, value);
    for (const host of hosts.filter(isPositive)) this.#hosts.add(readHostEntry(host), value);
    for (const glob of commands.flatMap(({ program }) => globsOf(program))) this.#programs.add(glob, value);
    for (const steps of patterns.flatMap(stepsOf)) addSteps(this.#patterns, steps, value);
  }

  /** Such a rule has to match any one entry, so one is enough to search by. */
  candidates({ paths, hosts, commands, patterns, ...rest }: Matchers): Value[] {
    if (namesTargets(rest)) return this.#others;
    const [glob] = paths?.filter(isPositive).flatMap(parsePathGlobs) ?? [];
    if (glob) {
      const isPattern = glob.segments.some((segment) => typeof segment !== "string");
      return [
        ...this.#paths.candidates(asTarget(glob), ANCHORS, false),
        ...(isPattern ? this.#paths.withWildNames : []),
      ];
    }
    const host = hosts?.find(isPositive);
    if (host) {
      const entry = readHostEntry(host);
      return this.#hosts.candidates(memberOf(host) ?? { host, class: entry.kind === "class" ? entry.class : "public" });
    }
    const program = commands?.[0]?.program[0];
    if (program) return this.#programs.near(program);
    const [steps = []] = patterns?.[0] ? stepsOf(patterns[0]) : [];
    return steps.flatMap((_, start) => along(this.#patterns, steps, start));
  }
}
