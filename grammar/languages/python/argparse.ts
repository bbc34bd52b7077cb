// What `argparse` makes of a script's arguments: text options and subcommands. All else that it gives is unknown.
import type { Entries } from "../interpreter/library.js";
import { fromLibrary } from "../interpreter/members.js";
import { sequenceOf } from "../interpreter/objects.js";
import { absorb, callOnUnknown, keeps, sourcesOf } from "../interpreter/pure.js";
import type { Behaviour, Call, Run } from "../interpreter/run.js";
import { either, exactText, mergeInto, text, unknown, type Value } from "../interpreter/values.js";

/** Gives undefined where the value is not worked out. */
type Reading = (words: readonly string[]) => Value | undefined;

/** Of all of a run's parsers together. */
interface Declared {
  readings: [name: string, read: Reading][];
  subcommands: string[];
  /** Something may set any of the values. */
  isOpen: boolean;
}

const DECLARED = new WeakMap<Run, Declared>();
const NOT_READ: Reading = () => undefined;

function declaredIn(run: Run): Declared {
  const declared = DECLARED.get(run) ?? { readings: [], subcommands: [], isOpen: false };
  DECLARED.set(run, declared);
  return declared;
}

const named = (call: Call, name: string): Value | undefined => call.at(-1, name);
const hasAny = (call: Call, ...names: string[]): boolean => names.some((name) => named(call, name));

/** A word after a flag may be that flag's value. */
function chosenFrom(choices: readonly (string | undefined)[], words: readonly string[]): Value | undefined {
  const chosen = words.filter((word) => choices.includes(word));
  const isSure = words.some((word, at) => choices.includes(word) && !words[at - 1]?.startsWith("-"));
  return isSure && !choices.includes(undefined) ? either(chosen.map((word) => text(word))) : undefined;
}

/** Undefined if a word may be the flag cut short, or joined to others. */
function valuesGiven(flags: readonly string[], words: readonly string[]): string[] | undefined {
  const values: string[] = [];
  for (const [at, word] of words.entries()) {
    const [flag = ""] = word.split("=");
    const mayBe = (own: string): boolean =>
      own.startsWith(flag) || (own.length === 2 && !word.startsWith("--") && word.includes(own.slice(1)));
    if (flags.includes(flag)) values.push(flag === word ? (words[at + 1] ?? "") : word.slice(flag.length + 1));
    else if (word.startsWith("-") && flags.some(mayBe)) return undefined;
  }
  return values;
}

function readingOf(call: Call, flags: readonly string[]): Reading {
  const [type, fallback, choices] = ["type", "default", "choices"].map((name) => named(call, name));
  const typeName = type?.kind === "library" ? type.name : type ? undefined : "str";
  const isPath = typeName === "pathlib.Path";
  if (hasAny(call, "action", "nargs") || (typeName !== "str" && !isPath)) return NOT_READ;
  if (!flags[0]?.startsWith("-")) {
    const listed = choices?.kind === "list" && !choices.rest && !isPath ? choices.items.map(exactText) : [];
    return (words) => chosenFrom(listed, words);
  }
  return (words) => {
    const values = valuesGiven(flags, words);
    if (values?.length !== 0) return values && either(values.map((value) => text(value, [], isPath)));
    return fallback?.kind === "text" ? { ...fallback, isPath: isPath || fallback.isPath } : undefined;
  };
}

/** It notes something, and is then like any method of unknown data. */
const noting =
  (name: string, note: (call: Call, declared: Declared) => void): Behaviour =>
  (call) => {
    const declared = declaredIn(call.run);
    if (call.given.more || call.given.moreNamed) declared.isOpen = true;
    note(call, declared);
    return call.self.kind === "unknown" ? callOnUnknown(call, call.self, name) : keeps(call);
  };

function addArgument(call: Call, declared: Declared): void {
  const flags = call.given.positional.map((flag) => exactText(flag) ?? "");
  const own = (flags.find((flag) => flag.startsWith("--")) ?? flags[0])?.replace(/^-+/, "").replaceAll("-", "_");
  const name = hasAny(call, "dest") ? exactText(named(call, "dest")) : own;
  const isCustom = hasAny(call, "action") && exactText(named(call, "action")) === undefined;
  if (!name || flags.includes("") || isCustom) declared.isOpen = true;
  else declared.readings.push([name, readingOf(call, flags)]);
}

function addSubparsers(call: Call, declared: Declared): void {
  const name = exactText(named(call, "dest"));
  // With two levels, a word may belong to either.
  if (declared.subcommands.length > 0 || (hasAny(call, "dest") && !name)) declared.isOpen = true;
  else if (name) declared.readings.push([name, (words) => chosenFrom(declared.subcommands, words)]);
}

function addParser(call: Call, declared: Declared): void {
  const name = exactText(call.first);
  if (name === undefined || hasAny(call, "aliases", "prefix_chars", "fromfile_prefix_chars")) declared.isOpen = true;
  else declared.subcommands.push(name);
}

const parseArguments: Behaviour = (call) => {
  const { self, run } = call;
  const { readings, isOpen } = declaredIn(run);
  if (self.kind !== "unknown") return keeps(call);
  const argv = sequenceOf(run, fromLibrary(call, "sys.argv"));
  const words = argv.items.slice(1).flatMap((word) => exactText(word) ?? []);
  const isKnown = !argv.rest && words.length === argv.items.length - 1 && !words.includes("--");
  if (isOpen || !isKnown || call.all.length > 0) return callOnUnknown(call, self, "parse_args");
  const fields = new Map<string, Value>();
  for (const [name, read] of readings)
    fields.set(name, either([fields.get(name), read(words) ?? mergeInto(unknown(), self)]));
  return { ...mergeInto(unknown(), self), fields, isChangeable: true };
};

export const ARGUMENT_PARSER: Entries = {
  "argparse.ArgumentParser": (call) => {
    if (named(call, "fromfile_prefix_chars")) call.doubt(["reads"]);
    if (hasAny(call, "fromfile_prefix_chars", "prefix_chars", "argument_default")) declaredIn(call.run).isOpen = true;
    return absorb(call, keeps(call), [unknown(sourcesOf(call, [fromLibrary(call, "sys.argv")]), [], "parser")], false);
  },
  "parser#add_argument": noting("add_argument", addArgument),
  "parser#add_subparsers": noting("add_subparsers", addSubparsers),
  "parser#add_parser": noting("add_parser", addParser),
  "parser#set_defaults": noting("set_defaults", ({ given }, { readings }) => {
    for (const name of given.named?.keys() ?? []) readings.push([name, NOT_READ]);
  }),
  "parser#parse_args": parseArguments,
};
