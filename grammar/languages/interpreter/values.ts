// What an expression may stand for.
import { isExact, isKnown, SOME_NUMBER, STAR, UNKNOWN } from "../../effects/marks.js";
import { MAX_COMMAND_BYTES } from "../../limits.js";
import type { Data, Sources } from "../language.js";
import type { FunctionShape, Node } from "./tree.js";
import type { Scope } from "./variables.js";

export interface Text extends Data {
  kind: "text";
  /** One of Python's `Path` objects. */
  isPath: boolean;
}

export interface Numeric {
  kind: "number";
  /** Only whole numbers are worked out. */
  value: number | undefined;
  sources: Sources;
}

export interface Constant {
  kind: "constant";
  value: boolean | null;
}

/** Somewhere that data can be put: an open file, a socket, a child's input. */
export interface Sink {
  /** Sinks with the same key are the same. */
  key: unknown;
  put(data: Data): void;
}

/**
 * Data of unknown shape, which stands for its own parts too. It hides no effect: a function that gets into it is
 * followed at that point (see `absorb`), and an object with effects leaves its type or its sink.
 */
export interface Unknown {
  kind: "unknown";
  sources: Sources;
  sinks: readonly Sink[];
  types: readonly string[];
  /** The lists and tables that it, or a part of it, may be. A change to it may change them. */
  aliases: readonly (List | Table)[];
  /** It comes from a third-party or project module. */
  isOpaque: boolean;
  /** It is an open file or its descriptor, and not something read from one. */
  isHandle?: boolean;
  /** The few members that are known, such as a temporary file's name. */
  fields?: ReadonlyMap<string, Value> | undefined;
  /** The code may set those members, so they are forgotten once it is changed or handed on. */
  isChangeable?: boolean;
  madeAt: number;
}

export interface List {
  kind: "list";
  items: Value[];
  /** What any number of further items may be. */
  rest: Value | undefined;
  madeAt: number;
}

/** A dictionary, an object or a class. */
export interface Table {
  kind: "table";
  role: "data" | "class" | "instance" | "environment";
  fields: Map<string, Value>;
  /** The keys that are not known, and what they hold. */
  rest: { key: Value; value: Value } | undefined;
  parents: readonly Value[];
  madeAt: number;
}

export interface Closure {
  kind: "function";
  node: FunctionShape;
  scope: Scope;
  defaults: ReadonlyMap<Node, Value>;
  self: Value | undefined;
  /** The class that it was defined in. */
  owner: Table | undefined;
  binding: "method" | "static" | "class" | "getter";
}

/** A part of the language's library, by its dotted name. A method is `type#name`, and has a `self`. */
export interface Library {
  kind: "library";
  name: string;
  self: Value | undefined;
}

export type Single = Text | Numeric | Constant | Unknown | List | Table | Closure | Library;
export type Value = Single | { kind: "either"; options: readonly Single[] };

const NONE: readonly never[] = [];
const MAX_PLAIN_OPTIONS = 64;
const MAX_COMPARED_DEPTH = 5;
export const ANY_DEPTH = `${STAR}${STAR}`;

let clock = 0;
/** Orders objects and branches by when they were made. */
export const now = (): number => ++clock;

export const NOTHING: Constant = { kind: "constant", value: null };
export const TRUE: Constant = { kind: "constant", value: true };
export const FALSE: Constant = { kind: "constant", value: false };
export const BOOLEAN: Value = { kind: "either", options: [TRUE, FALSE] };

export const text = (content: string, sources: Sources = NONE, isPath = false): Text => ({
  kind: "text",
  text: content.length > MAX_COMMAND_BYTES ? UNKNOWN : content,
  sources,
  isPath,
});

export const number = (value?: number, sources: Sources = NONE): Numeric => ({
  kind: "number",
  value: Number.isSafeInteger(value) ? value : undefined,
  sources,
});

export const unknown = (sources: Sources = NONE, sinks: readonly Sink[] = NONE, type?: string): Unknown => ({
  kind: "unknown",
  sources,
  sinks,
  types: type ? [type] : NONE,
  aliases: NONE,
  isOpaque: false,
  madeAt: now(),
});

export const handle = (sources: Sources, sinks: readonly Sink[]): Unknown => ({
  ...unknown(sources, sinks, "file"),
  isHandle: true,
});

/** What is taken out of unknown data. */
export const partOf = (whole: Unknown): Unknown => (whole.isHandle ? mergeInto(unknown(), whole) : whole);

export const opaque = (): Unknown => ({ ...unknown(), isOpaque: true });
export const list = (items: Value[], rest?: Value): List => ({ kind: "list", items, rest, madeAt: now() });
export const library = (name: string, self?: Value): Library => ({ kind: "library", name, self });

/** The innards of the language, or a member whose name is not known. Calling it, or handing it on, is doubt. */
export const hidden = (self?: Value): Library => library("(hidden)", self);

export const table = (fields: Iterable<[string, Value]> = NONE, role: Table["role"] = "data"): Table => ({
  kind: "table",
  role,
  fields: new Map(fields),
  rest: undefined,
  parents: NONE,
  madeAt: now(),
});

export const optionsOf = (value: Value): readonly Single[] => (value.kind === "either" ? value.options : [value]);

/** It is `first` itself when `second` adds nothing. */
export function union<Item>(first: readonly Item[], second: readonly Item[]): readonly Item[] {
  if (second.length === 0 || first === second) return first;
  if (first.length === 0) return second;
  if (second.length === 1) return first.includes(second[0] as Item) ? first : [...first, ...second];
  const all = new Set([...first, ...second]);
  return all.size === first.length ? first : [...all];
}

const lacksSink = (target: Unknown, { key }: Sink): boolean => !target.sinks.some((sink) => sink.key === key);
const includesAll = <Item>(all: readonly Item[], some: readonly Item[]): boolean => union(all, some) === all;

/** Makes `target` stand for `other` too. */
export function mergeInto(target: Unknown, other: Unknown): Unknown {
  target.sources = union(target.sources, other.sources);
  target.types = union(target.types, other.types);
  target.aliases = union(target.aliases, other.aliases);
  target.isOpaque ||= other.isOpaque;
  for (const sink of other.sinks) if (lacksSink(target, sink)) target.sinks = [...target.sinks, sink];
  return target;
}

const isPlain = (one: Single): one is Text | Numeric | Unknown =>
  one.kind === "text" || one.kind === "number" || one.kind === "unknown";

function keyOf(one: Single): unknown {
  if (one.kind === "text") return one.isPath ? `/${one.text}` : `"${one.text}`;
  if (one.kind === "library" && !one.self) return `.${one.name}`;
  return one.kind === "number" ? one.value : one;
}

/** Any one of the values. */
export function either(values: readonly (Value | undefined)[]): Value {
  if (values.length === 1) return values[0] ?? NOTHING;
  const found = new Map<unknown, Single>();
  for (const value of values) {
    for (const one of value ? optionsOf(value) : NONE) {
      const key = keyOf(one);
      const twin = found.get(key);
      const differs = twin && twin !== one && isPlain(twin) && isPlain(one);
      found.set(key, differs ? { ...twin, sources: union(twin.sources, one.sources) } : one);
    }
  }
  let options = [...found.values()];
  if (options.length > MAX_PLAIN_OPTIONS) options = withFewerPlain(options);
  return options.length > 1 ? { kind: "either", options } : (options[0] ?? NOTHING);
}

function withFewerPlain(options: Single[]): Single[] {
  const plain = options.filter(isPlain);
  if (plain.length <= MAX_PLAIN_OPTIONS) return options;
  const sources = plain.reduce<Sources>((all, one) => union(all, one.sources), NONE);
  const merged = unknown(sources, NONE, plain.some((one) => one.kind === "text" && one.isPath) ? "path" : undefined);
  for (const one of plain) if (one.kind === "unknown") mergeInto(merged, one);
  const isNumeric = plain.every(({ kind }) => kind === "number");
  return [isNumeric ? number(undefined, sources) : merged, ...options.filter((one) => !isPlain(one))];
}

export const join = (first: Value | undefined, second: Value): Value =>
  first === undefined || first === second ? second : either([first, second]);

/** The options but for null and its kin, unless there is no other. */
export const present = (value: Value): Value =>
  value.kind === "either" ? either(value.options.filter((one) => one !== NOTHING)) : value;

export const exactText = (value: Value | undefined): string | undefined =>
  value?.kind === "text" && isExact(value.text) ? value.text : undefined;

export const exactNumber = (value: Value | undefined): number | undefined =>
  value?.kind === "number" ? value.value : undefined;

export const mayBeTrue = (value: Value | undefined): boolean =>
  value !== undefined && optionsOf(value).some((one) => one !== NOTHING && one !== FALSE);

export const mayBeFalse = (value: Value | undefined): boolean => value !== TRUE;

export const numberText = ({ value }: Numeric): string => (value === undefined ? SOME_NUMBER : String(value));

const goesDownFrom = (folder: string, path: string): boolean =>
  path.startsWith(`${folder}/`) && isKnown(path) && !path.slice(folder.length).includes("..");

function coversText(wide: Text, { text, isPath }: Text): boolean {
  if (wide.isPath !== isPath) return false;
  if (wide.text === text || wide.text === UNKNOWN) return true;
  return wide.text.endsWith(`/${ANY_DEPTH}`) && goesDownFrom(wide.text.slice(0, -ANY_DEPTH.length - 1), text);
}

function coversOne(wide: Single, one: Single, depth: number): boolean {
  if (wide === one) return true;
  if (depth > MAX_COMPARED_DEPTH) return false;
  const inner = (first: Value | undefined, second: Value | undefined): boolean =>
    second === undefined || covers(first, second, depth + 1);
  if (isPlain(wide) && isPlain(one) && !includesAll(wide.sources, one.sources)) return false;
  switch (one.kind) {
    case "text":
      return wide.kind === "text" && coversText(wide, one);
    case "number":
      return wide.kind === "number" && (wide.value === undefined || wide.value === one.value);
    case "unknown":
      if (
        wide.kind === "unknown" &&
        wide.fields &&
        [...wide.fields].some(([key, value]) => !covers(value, one.fields?.get(key) ?? NOTHING, depth + 1))
      )
        return false;
      if (wide.kind !== "unknown" || wide.isHandle !== one.isHandle || (one.isOpaque && !wide.isOpaque)) return false;
      return includesAll(wide.types, one.types) && !one.sinks.some((sink) => lacksSink(wide, sink));
    case "list":
      if (wide.kind !== "list" || wide.items.length > one.items.length) return false;
      return one.items.every((item, at) => inner(wide.items[at] ?? wide.rest, item)) && inner(wide.rest, one.rest);
    case "table":
      if (wide.kind !== "table" || wide.role !== one.role || wide.parents[0] !== one.parents[0]) return false;
      if (!inner(wide.rest?.key, one.rest?.key) || !inner(wide.rest?.value, one.rest?.value)) return false;
      return [...one.fields].every(([key, value]) => inner(wide.fields.get(key), value));
    case "function":
      return wide.kind === "function" && wide.node === one.node && inner(wide.self, one.self);
    case "library":
      return wide.kind === "library" && wide.name === one.name && inner(wide.self, one.self);
    default:
      return false;
  }
}

/** Following code with `value` would find nothing that following it with `wide` does not. */
export function covers(wide: Value | undefined, value: Value, depth = 0): boolean {
  if (wide === value) return true;
  const known = wide ? optionsOf(wide) : NONE;
  return optionsOf(value).every((one) => known.some((option) => coversOne(option, one, depth)));
}

function widenedOne(one: Single, before: readonly Single[], depth: number): Single {
  const wider = (value: Value): Value => widened(value, undefined, depth + 1);
  if (depth > MAX_COMPARED_DEPTH) return one;
  if (one.kind === "number") return number(undefined, one.sources);
  if (one.kind === "list") return list([], wider(either([...one.items, one.rest])));
  if (one.kind === "table" && one.role === "data")
    return { ...one, fields: new Map([...one.fields].map(([key, value]) => [key, wider(value)])) };
  if (one.kind !== "text") return one;
  // A walk through folders keeps adding names to the one that it began in.
  const top = before.find((old): old is Text => old.kind === "text" && goesDownFrom(old.text, one.text));
  return text(top ? `${top.text}/${ANY_DEPTH}` : UNKNOWN, one.sources, one.isPath);
}

/** For a value that keeps changing: what is new in it, made so general that it can change no more. */
export function widened(value: Value, before: Value | undefined, depth = 0): Value {
  const old = before ? optionsOf(before) : NONE;
  return either(optionsOf(value).map((one) => (covers(before, one) ? one : widenedOne(one, old, depth))));
}
