// Whether one entry matches all that another does. Each answer is sure if true, and false when in doubt.

import { normaliseHost } from "../../../grammar/effects/hosts-names.js";
import { includesGlob } from "../../../grammar/glob.js";
import { globsOf } from "../../../runtime/engine/commands/match.js";
import type { Alternatives, CommandMatcher, CommandShape, Pattern } from "../../../runtime/engine/compiled.js";
import { hitsHost, readHostEntry } from "../../../runtime/engine/hosts/match.js";
import { type Anchors, type PathGlob, type PathTarget, parsePathGlobs } from "../../../runtime/engine/paths/glob.js";
import { covers } from "../../../runtime/engine/paths/match.js";
import { parseRegex } from "../../regex/parse.js";
import { descendants } from "../../regex/tree.js";

/** No real folder has these names, so nothing is taken for granted about where home and the workspace are. */
export const ANCHORS: Anchors = { root: [[]], home: [["\0home"]], workspace: [["\0workspace"]] };

export const asTarget = ({ anchor, segments }: PathGlob): PathTarget => ({
  segments: [...(ANCHORS[anchor][0] ?? []), ...segments],
  reach: "self",
  dotfiles: true,
  container: false,
});

export function includesPath(outer: string, inner: string): boolean {
  const globs = parsePathGlobs(outer);
  return parsePathGlobs(inner).every((each) => globs.some((glob) => covers(glob, asTarget(each), ANCHORS, "self")));
}

/** A host that the entry matches, and that few others do. */
export function memberOf(text: string): ReturnType<typeof normaliseHost> {
  const entry = readHostEntry(text);
  if (entry.kind === "range") return normaliseHost(entry.address.toString());
  return "name" in entry ? normaliseHost(entry.name) : undefined;
}

export function includesHost(outer: string, inner: string): boolean {
  const [wide, narrow, member] = [readHostEntry(outer), readHostEntry(inner), memberOf(inner)];
  if (wide.port !== undefined && wide.port !== narrow.port) return false;
  if (wide.kind === "any" || outer === inner) return true;
  if (member === undefined || !hitsHost(wide, member)) return false;
  if (narrow.kind === "range") return wide.kind === "range" && wide.bits <= narrow.bits;
  return narrow.kind === "name" || wide.kind === "domain" || wide.kind === "class";
}

export const includesWords = (outer: Alternatives, inner: Alternatives | undefined): boolean =>
  inner !== undefined && globsOf(inner).every((word) => globsOf(outer).some((glob) => includesGlob(glob, word)));

function includesShape({ args = [], flags = [], values = {}, env = {} }: CommandShape, inner: CommandShape): boolean {
  return (
    args.every((words, at) => includesWords(words, inner.args?.[at])) &&
    flags.length <= (inner.flags?.length ?? 0) &&
    flags.every((words) => inner.flags?.some((other) => includesWords(words, other))) &&
    Object.entries(values).every(([flag, words]) => includesWords(words, inner.values?.[flag])) &&
    Object.entries(env).every(([name, words]) => includesWords(words, inner.env?.[name]))
  );
}

export const includesCommand = (outer: CommandMatcher, inner: CommandMatcher): boolean =>
  includesWords(outer.program, inner.program) &&
  includesShape(outer, inner) &&
  (outer.except ?? []).every((shape) => inner.except?.some((other) => includesShape(other, shape)));

const stepsByPattern = new WeakMap<Pattern, string[][]>();

/** For each alternative of a regex, its parts in a form that can be compared. */
export function stepsOf(pattern: Pattern): string[][] {
  let steps = stepsByPattern.get(pattern);
  if (steps === undefined) {
    const root = parseRegex(pattern.text);
    const refersBack = descendants(root).some(({ type }) => type === "backreference");
    const stepOf = (node: object): string =>
      JSON.stringify(node, (key, value) => (key === "offset" ? undefined : value));
    steps = refersBack ? [[pattern.text]] : root.branches.map((nodes) => nodes.map(stepOf));
    stepsByPattern.set(pattern, steps);
  }
  return steps;
}

/** A regex is searched for, so it matches wherever a longer one that holds it does. */
export function includesPattern(outer: Pattern, inner: Pattern): boolean {
  const holds = (long: string[], short: string[]): boolean =>
    long.some((_, start) => short.every((step, at) => step === long[start + at]));
  return (
    outer.text === inner.text || stepsOf(inner).every((long) => stepsOf(outer).some((short) => holds(long, short)))
  );
}
