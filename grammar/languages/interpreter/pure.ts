// Calls that have no effect of their own, and what becomes of the values that are handed to them.

import { UNKNOWN } from "../../effects/marks.js";
import { ENVIRONMENT_FILE, isSecret, withoutSecrets } from "../../effects/secrets.js";
import type { Data, Sources } from "../language.js";
import { withoutLogins } from "./logins.js";
import { grown, shuffle } from "./objects.js";
import type { Behaviour, Call, Entry, Run } from "./run.js";
import {
  type Closure,
  covers,
  type Library,
  type List,
  mergeInto,
  number,
  optionsOf,
  partOf,
  type Single,
  type Table,
  text,
  type Unknown,
  union,
  unknown,
  type Value,
} from "./values.js";

export const ERROR_CLASS = /(?:Error|Exception|Warning|Expired)$/;
const CONSTANT = /^(.+)\.[A-Z][A-Z\d_]+$/;

/** Calls `visit` on the values and all that they hold. */
export function walk(run: Run, values: readonly Value[], visit: (one: Single) => void): void {
  const seen = new Set<Value>(values);
  const add = (value: Value | undefined): unknown => value && seen.add(value);
  for (const value of seen) {
    run.state.spend(0.25);
    if (value.kind === "either") value.options.forEach(add);
    else if (value.kind === "list") [...value.items, value.rest].forEach(add);
    else if (value.kind === "table")
      [...value.fields.values(), value.rest?.key, value.rest?.value, ...value.parents].forEach(add);
    else if (value.kind === "library") add(value.self);
    if (value.kind !== "either") visit(value);
  }
}

/** Where the data in the values came from. Taking the whole environment is a read, as `printenv` is. */
export function sourcesOf({ run, span }: Call, values: readonly Value[]): Sources {
  let sources: Sources = [];
  walk(run, values, (one) => {
    if ("sources" in one) sources = union(sources, one.sources);
    else if (one.kind === "table" && one.role === "environment")
      sources = union(sources, run.recorder.read(ENVIRONMENT_FILE, "itself", span));
  });
  run.state.spend(sources.length / 8);
  return sources;
}

/** As `sourcesOf`, for what a request sends. */
export function sentSources(call: Call, values: readonly Value[]): Sources {
  const all = sourcesOf(call, values);
  return all.some(isSecret) ? union(withoutSecrets(all), sourcesOf(call, withoutLogins(call, values))) : all;
}

export const dataOf = (call: Call, value: Value): Data =>
  value.kind === "text" ? value : { text: UNKNOWN, sources: sourcesOf(call, [value]) };

/** The entry of a name, or that of the nearest pure name above it. */
export function entryOf({ dialect }: Run, name: string): Entry | undefined {
  const own = dialect.library.get(name);
  if (own) return own;
  const type = name.indexOf("#");
  if (type >= 0) return dialect.library.get(`${name.slice(0, type)}#*`);
  for (let end = name.lastIndexOf("."); end > 0; end = name.lastIndexOf(".", end - 1)) {
    const above = dialect.library.get(name.slice(0, end));
    if (above) return above.isPure ? { call: above.call === looks ? computes : keeps, isPure: true } : undefined;
  }
  return undefined;
}

export function isInert(run: Run, { name }: Library): boolean {
  const entry = entryOf(run, name);
  if (entry) return entry.isPure === true;
  // Elsewhere such a name may be a class, as `smtplib.SMTP` is.
  return ERROR_CLASS.test(name) || run.dialect.library.has(CONSTANT.exec(name)?.[1] ?? "");
}

/** Unknown data was changed, so each list and table that it may be now holds anything. */
export function changeAliases(run: Run, changed: Unknown): void {
  for (const one of changed.aliases) {
    run.state.spend(0.25);
    if (one.kind === "list") {
      shuffle(run, one);
      one.rest = grown(run, one, one.rest, changed);
    } else
      one.rest = { key: grown(run, one, one.rest?.key, changed), value: grown(run, one, one.rest?.value, changed) };
  }
}

function forgetFields(run: Run, object: Unknown): Unknown {
  if (object.isChangeable && object.fields) {
    object.fields = undefined;
    run.state.changed(object);
  }
  return object;
}

/**
 * Makes `target` stand for the values too. Code that is not followed now has them, so each function among them is
 * followed as if called with anything, and if `changes`, each list and table may then hold anything.
 */
export function absorb(call: Call, target: Unknown, values: readonly Value[], changes: boolean): Unknown {
  const { run, span } = call;
  const before = { ...target };
  const functions = new Set<Closure | Library>();
  const objects: (List | Table)[] = [];
  target.sources = union(target.sources, sourcesOf(call, values));
  if (changes) forgetFields(run, target);
  walk(run, values, (one) => {
    if (one.kind === "unknown") mergeInto(target, forgetFields(run, one));
    else if (one.kind === "text" && one.isPath) target.types = union(target.types, ["path"]);
    else if (one.kind === "function" || (one.kind === "library" && !isInert(run, one))) functions.add(one);
    else if (one.kind === "list" || (one.kind === "table" && one.role !== "environment")) objects.push(one);
  });
  target.aliases = union(target.aliases, objects);
  run.state.spend(target.aliases.length / 16);
  if (changes) changeAliases(run, target);
  for (const callee of functions) {
    const key = callee.kind === "function" ? callee.node : callee.name;
    if (run.escaping.has(key)) continue;
    run.later(span, () => {
      run.escaping.add(key);
      const result = call.invoke(callee, { positional: [], more: target, moreNamed: target }, target);
      absorb(call, target, [result], false);
      run.escaping.delete(key);
      return target;
    });
  }
  if (!covers(before, target)) run.state.changed(target);
  return target;
}

/** Whatever is open for writing among the values may be given the others. */
export function feedSinks(call: Call, values: readonly Value[]): void {
  values.forEach((value, at) => {
    for (const one of optionsOf(value)) {
      if (one.kind !== "unknown" || one.sinks.length === 0) continue;
      const others = values.filter(
        (other, place) => place !== at && other.kind !== "function" && other.kind !== "constant",
      );
      if (others.length === 0) continue;
      const data = { text: UNKNOWN, sources: sentSources(call, others) };
      call.run.effects++;
      for (const sink of one.sinks) sink.put(data);
    }
  });
}

function derived(call: Call, changes: boolean): Unknown {
  const values = [call.self, ...call.all];
  const result = absorb(call, unknown(), values, changes);
  feedSinks(call, values);
  return result;
}

/** It calls nothing that it is given, and returns plain data. */
export const looks: Behaviour = (call) => unknown(sourcesOf(call, [call.self, ...call.all]));
export const counts: Behaviour = (call) => number(undefined, withoutSecrets(sourcesOf(call, [call.self, ...call.all])));
export const spells: Behaviour = (call) => text(UNKNOWN, sourcesOf(call, [call.self, ...call.all]));
/** It may call what it is given, and changes none of it. */
export const computes: Behaviour = (call) => derived(call, false);
/** It may call, keep or change what it is given. */
export const keeps = (call: Call): Unknown => derived(call, true);
/** It may call what it is given, and returns text. */
export const serialises: Behaviour = (call) => ({ ...derived(call, false), aliases: [] });
export const givesFirst: Behaviour = (call) => call.first;
export const givesSelf: Behaviour = (call) => call.self;

export const prints: Behaviour = (call) => {
  call.run.effects++;
  call.run.recorder.print({ text: UNKNOWN, sources: sourcesOf(call, call.all) });
  return unknown();
};

/** A call into a third-party or project module. */
export function callOpaque(call: Call): Value {
  const { run, span } = call;
  walk(run, call.all, (one) => {
    if (one.kind === "text") run.recorder.guess(one.text, span);
  });
  run.effects++;
  const result = derived(call, false);
  result.isOpaque = true;
  // A module that is given a secret is taken to log in with it.
  result.sources = withoutSecrets(result.sources);
  return result;
}

/** Methods of text, bytes, tables and files that leave their object as it was. */
const READ_ONLY =
  /^(?:get|items|keys|values|read\w*|replace\w*|[rl]?split\w*|[rl]?strip|trim\w*|join|format|count|r?(?:find|index)\w*|includes|(?:starts|ends)[wW]ith|[de][en]code|toString|slice|subn?|search|(?:full)?match\w*|test|group\w*|pad\w+)$/;

const CHANGES_ORDER = /^(?:pop\w*|shift|reverse|sort|clear|rotate)$/;
const SQL_METHOD = /^(?:exec(?:ute\w*)?|query|run|raw|prepare|sql)$/;
const SQL = /^\s*(?:alter|create|delete|drop|grant|insert|revoke|truncate|update)\s/i;

/** A database's driver is third-party, but what it is told to change is plain. */
function reportQueries({ run, span, first }: Call): void {
  for (const one of optionsOf(first)) if (one.kind === "text" && SQL.test(one.text)) run.recorder.query(one.text, span);
}

/** A method of unknown data. */
export function callOnUnknown(call: Call, object: Unknown, name: string): Value {
  if (name === "fileno") return object;
  const self = partOf(object);
  if (!self.isOpaque && call.run.dialect.effectMethods.test(name)) call.doubt();
  if (self.isOpaque && SQL_METHOD.test(name)) reportQueries(call);
  if (self.isOpaque && (!READ_ONLY.test(name) || /^(?:get|read|find|search)/.test(name))) return callOpaque(call);
  const { all } = call;
  if (CHANGES_ORDER.test(name)) changeAliases(call.run, self);
  if (all.length === 0) return self;
  if (READ_ONLY.test(name)) {
    const result = absorb(call, mergeInto(unknown(), self), all, false);
    return covers(self, result) && result.aliases === self.aliases ? self : result;
  }
  feedSinks(call, [self, ...all]);
  // What is written to a file or socket is not what is later read from it.
  if (self.sinks.length === 0) return absorb(call, self, all, true);
  const isPlain = all.every(({ kind }) => kind === "text" || kind === "number");
  return isPlain ? self : absorb(call, mergeInto(unknown(), self), all, false);
}
