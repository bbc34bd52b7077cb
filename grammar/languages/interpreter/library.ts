// How a language's library is written down. Each key is one or more names, apart by spaces.
import { UNKNOWN } from "../../effects/marks.js";
import type { Launch, Sources, Word } from "../language.js";
import { change, connect, query, read, runCode, write } from "./effects.js";
import { absorb, dataOf, feedSinks, keeps, looks, sourcesOf } from "./pure.js";
import type { Behaviour, Call, Entry } from "./run.js";
import { either, list, mergeInto, NOTHING, type Sink, text, union, unknown, type Value } from "./values.js";

export type Entries = Readonly<Record<string, Entry | Behaviour>>;

/** `os.{remove,unlink}` is two names. */
function namesIn(key: string): string[] {
  if (/^\([^()]*\)$/.test(key)) return [key];
  return key.split(/\s+(?![^{]*\})/).flatMap((name) => {
    const [, prefix, endings] = /^(.*?)\{(.*)\}$/s.exec(name) ?? [];
    return endings === undefined ? [name] : endings.split(/[\s,]+/).map((ending) => `${prefix}${ending}`);
  });
}

export function libraryOf(...parts: Entries[]): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const [key, entry] of parts.flatMap(Object.entries))
    for (const name of namesIn(key)) entries.set(name, typeof entry === "function" ? { call: entry } : entry);
  return entries;
}

export const pure = (call: Behaviour = keeps): Entry => ({ call, isPure: true });
export const value = (read: Behaviour): Entry => ({ value: read });
export const known = (content: string): Entry => value(() => text(content));
export const UNKNOWN_VALUE = value(() => unknown());
export const SETTING: Entry = { ...UNKNOWN_VALUE, accepts: () => true };
/** A part of a pure module that is not pure. */
export const NOT_FOLLOWED: Entry = {};
export const INSPECTS = pure(looks);

/** A value that is made once, so that changes to it last. */
export const kept = (make: Behaviour): Entry =>
  value((call) => {
    const made = call.run.kept.get(call.name) ?? make(call);
    if ("madeAt" in made) made.madeAt = 0;
    call.run.kept.set(call.name, made);
    return made;
  });

/** `sys.argv`, or `process.argv`: what `first` gives, then the operands. Without it, their places are not known. */
export const argumentList = (first: (launch: Launch) => readonly Word[] | undefined): Entry =>
  kept(({ run }) => {
    const { launch } = run.recorder;
    const lead = first(launch);
    const given = [...(lead ?? [launch.name]), ...launch.operands];
    const words = given.map((word) => text(word.text, word.sources));
    const open = lead ? given.findIndex(({ spread }) => spread) : 0;
    return open < 0 ? list(words) : list(words.slice(0, open), either(words.slice(open)));
  });

type Outcome = { sources?: Sources; sinks?: readonly Sink[] } | undefined;

const ROLES = {
  read: (call, path) => ({ sources: read(call, path) }),
  "read-tree": (call, path) => ({ sources: read(call, path, "tree") }),
  /** It gets all that the call has read or been given. */
  write: (call, path, sources) => ({ sinks: write(call, path, { text: UNKNOWN, sources }) }),
  "write-within": (call, path, sources) => ({ sinks: write(call, path, { text: UNKNOWN, sources }, "within") }),
  edit: (call, path, sources) => ({ sources: read(call, path), sinks: write(call, path, { text: UNKNOWN, sources }) }),
  delete: (call, path) => void change(call, "delete", path),
  "delete-tree": (call, path) => void change(call, "delete", path, "tree"),
  chmod: (call, path) => void change(call, "chmod", path),
  url: (call, address) => connect(call, address, [call.self, ...call.all]),
  query: (call, sql) => void query(call, sql),
  code: (call, code) => void runCode(call, code),
  /** If it is given, what the call does is not followed. */
  doubt: (call) => void call.doubt(),
  data: () => undefined,
} satisfies Record<string, (call: Call, given: Value, sources: Sources) => Outcome>;

/**
 * A function by its parameters, in order: `"src:read dst:write"`. `name?` may be left out, `name=.` has a default,
 * `self` is the object of a method, and those after `*` are only given by name. `type` is that of the result.
 */
export function takes(signature: string, type?: string): Behaviour {
  const words = signature.split(" ");
  const parameters = words.map((word, index) => {
    const [, name = "", optional, fallback, role = "data"] = /^([\w*]+)(\?)?(?:=([^:]+))?(?::(.+))?$/.exec(word) ?? [];
    if (!Object.hasOwn(ROLES, role)) throw new Error(`${signature}: there is no role ${role}`);
    const isNamedOnly = words.slice(0, index + 1).includes("*");
    const position = isNamedOnly ? -1 : index - (words[0]?.startsWith("self") ? 1 : 0);
    return {
      name,
      position,
      fallback,
      isOptional: optional !== undefined || isNamedOnly,
      act: ROLES[role as keyof typeof ROLES],
    };
  });
  return (call) => {
    if (call.given.named && [...call.given.named.keys()].some((name) => name.endsWith("dir_fd")))
      call.doubt(["reads", "writes"]);
    const result = unknown([], [], type);
    let sources = sourcesOf(call, [call.self, ...call.all]);
    for (const { name, position, fallback, isOptional, act } of parameters) {
      const found = name === "self" ? call.self : call.at(position, name);
      const given = found && found !== NOTHING ? found : fallback === undefined ? NOTHING : text(fallback);
      const outcome: Outcome = given === NOTHING && isOptional ? undefined : act(call, given, sources);
      sources = union(sources, outcome?.sources ?? []);
      mergeInto(result, unknown(outcome?.sources, outcome?.sinks));
    }
    if (call.self.kind === "unknown") {
      feedSinks(call, [call.self, unknown(sources)]);
      absorb(call, call.self, [unknown(result.sources)], false);
      mergeInto(result, call.self);
    }
    const callbacks = call.all.filter(({ kind }) => kind !== "text" && kind !== "unknown" && kind !== "number");
    return absorb(call, result, callbacks, false);
  };
}

/** It makes an object whose methods have entries of their own, under `type#`. */
export const makes =
  (type: string): Behaviour =>
  (call) =>
    mergeInto(keeps(call), unknown([], [], type));

/** `path, content`: all that the file then holds. */
export function writesWhole(call: Call, path: Value, content: Value): Value {
  write(call, path, dataOf(call, content));
  return unknown();
}
