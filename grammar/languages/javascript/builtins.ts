// JavaScript's own functions, and the methods of its text, arrays and objects.
import { isExact } from "../../effects/marks.js";
import { runCode } from "../interpreter/effects.js";
import { type Entries, INSPECTS, NOT_FOLLOWED, pure, UNKNOWN_VALUE, value } from "../interpreter/library.js";
import {
  anyOrder,
  copyOf,
  flattened,
  givenAsList,
  indexes,
  inserts,
  mapped,
  namesOf,
  numbered,
  onTable,
  pairsOf,
  picked,
  pushes,
  reduced,
  reorders,
  takesItem,
  updated,
  valuesOf,
} from "../interpreter/lists.js";
import { removeMember } from "../interpreter/members.js";
import { endingIn, withEndings } from "../interpreter/narrow.js";
import { itemOf, sequenceOf, update } from "../interpreter/objects.js";
import {
  absorb,
  computes,
  counts,
  givesFirst,
  givesSelf,
  keeps,
  looks,
  prints,
  serialises,
  sourcesOf,
} from "../interpreter/pure.js";
import type { Behaviour, Call } from "../interpreter/run.js";
import { concatenate, decodes, decodesBase64, exactly, joinWith, replacing, slice } from "../interpreter/texts.js";
import {
  BOOLEAN,
  either,
  exactText,
  hidden,
  library,
  list,
  NOTHING,
  number,
  present,
  type Single,
  table,
  text,
  unknown,
  type Value,
} from "../interpreter/values.js";

const first = (call: Call): Value => call.first;
const mapsSelf = (call: Call): Value => mapped(call, call.self, call.first, call.at(1));

function picksSelf(call: Call): Value {
  const some = picked(call, call.self, call.first);
  const { body, parameters } = call.first.kind === "function" ? call.first.node : { body: undefined, parameters: [] };
  const ending = body?.type === "jump" && body.value ? endingIn(body.value) : undefined;
  const item = parameters[0]?.value;
  const isOfItem =
    ending &&
    item?.type === "name" &&
    item.name === ending.name &&
    call.first.kind === "function" &&
    !call.first.node.isAsync;
  return isOfItem && some.rest ? list([], withEndings(call.run, some.rest, ending.endings)) : some;
}

function applied(call: Call, callee: Value, self: Value | undefined, values: Value | undefined): Value {
  const { items, rest } = values ? sequenceOf(call.run, values) : list([]);
  return call.invoke(callee, { positional: [...items], more: rest }, self);
}

const constructs: Behaviour = (call) =>
  call.run.each(call.first, (maker) => {
    if (maker.kind !== "function") return call.invoke(maker, call.after(1));
    const made = table([], "instance");
    const result = present(call.invoke(maker, call.after(1), made));
    return result === NOTHING ? made : either([made, result]);
  });

const callsBound: Behaviour = (call) => {
  const [callee = hidden(), self, ...given] = call.self.kind === "list" ? call.self.items : [];
  if (call.self.kind === "list" && call.self.rest) call.doubt();
  return call.invoke(callee, { ...call.given, positional: [...given, ...call.given.positional] }, self);
};

export const callsLater =
  (skipped: number): Behaviour =>
  (call) => {
    call.run.later(call.span, () => call.invoke(call.first, call.after(skipped)) && NOTHING);
    return unknown();
  };

/** It may be settled long after it is made, so its result is unknown data that takes in whatever it is given. */
const promises: Behaviour = (call) => {
  const result = unknown();
  call.invoke(call.first, [library("(settle)", result), library("(throw)")]);
  return result;
};

/** A regex that matches only fixed text, at the end or anywhere, replaces as that text does. */
const replaces =
  (all: boolean): Behaviour =>
  (call) => {
    const { self, first: pattern } = call;
    const [source = "", flags = ""] =
      pattern.kind === "unknown" ? ["source", "flags"].map((name) => exactText(pattern.fields?.get(name))) : [];
    const [, literal, atEnd] = /^((?:[\w -]|\\[./])+)(\$?)$/.exec(source) ?? [];
    if (literal === undefined || !/^g?$/.test(flags) || self.kind !== "text") return replacing(all)(call);
    const old = literal.replaceAll("\\", "");
    if (!atEnd || !isExact(self.text))
      return replacing(flags === "g")(call.with([text(old), ...call.after(1).positional]));
    const fresh = exactText(call.at(1));
    if (fresh === undefined || fresh.includes("$")) return computes(call);
    return self.text.endsWith(old)
      ? text(self.text.slice(0, -old.length) + fresh, sourcesOf(call, [self, ...call.all]))
      : self;
  };

export function interleaved(call: Call, wrap: (value: Value) => Value = (given) => given): Value {
  const { items, rest } = sequenceOf(call.run, call.first);
  if (rest || call.given.more) return looks(call);
  return concatenate(
    call,
    items.flatMap((piece, at) => (at > 0 ? [wrap(call.at(at) ?? NOTHING), piece] : [piece])),
  );
}

const fromItems: Behaviour = (call) => {
  const values = call.run.each(call.first, (one: Single) =>
    one.kind === "table" ? list([], either([unknown(), itemOf(call.run, one)])) : one,
  );
  return mapped(call, values, call.at(1));
};

const ofObject =
  (work: Parameters<typeof onTable>[1], ofList: Behaviour): Behaviour =>
  (call) =>
    call.run.each(call.first, (one) => {
      if (one.kind === "library") return list([], hidden());
      return one.kind === "list" ? ofList(call.with([one])) : onTable(first, work)(call.with([one]));
    });

const makesBuffer: Behaviour = (call) => {
  const encoding = exactText(call.at(1));
  if (encoding === "base64") return decodesBase64(call);
  if (encoding === "hex" || encoding === "base64url") return decodes(call);
  return call.all.length === 1 && call.first.kind === "text" ? call.first : computes(call);
};

export const BUILTINS: Entries = {
  "(new)": constructs,
  "(bound)": callsBound,
  "(settle)": (call) => (call.self.kind === "unknown" ? absorb(call, call.self, call.all, true) : NOTHING),
  "(throw) Promise.reject": (call) => absorb(call, call.run.thrown, call.all, false),
  "(caught)": (call) => call.run.thrown,
  "(remove)": (call) => removeMember(call, call.first, call.at(1) ?? NOTHING),
  "(get)": (call) => (call.first.kind === "function" ? { ...call.first, binding: "getter" } : keeps(call)),
  "(set)": keeps,
  "(pattern)": (call) => ({
    ...unknown(),
    fields: new Map([
      ["source", call.first],
      ["flags", call.at(1) ?? NOTHING],
    ]),
  }),

  "Object Reflect console globalThis global this": {},
  "NaN Infinity": UNKNOWN_VALUE,
  // In functions that are handed to a browser.
  "document location localStorage sessionStorage navigator history screen innerWidth innerHeight scrollX scrollY devicePixelRatio":
    UNKNOWN_VALUE,
  window: value(({ run }) => (run.recorder.launch.program === "deno" ? library("globalThis") : unknown())),
  "getComputedStyle matchMedia scrollTo scrollBy requestAnimationFrame Event CustomEvent MouseEvent KeyboardEvent MutationObserver DOMParser NodeFilter":
    pure(computes),
  "Math Date Intl BigInt Symbol RegExp ArrayBuffer DataView TextEncoder TextDecoder URLSearchParams AbortController AbortSignal performance Blob FormData Headers":
    pure(computes),
  "Map WeakMap WeakSet WeakRef Array Buffer Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array Float32Array Float64Array structuredClone":
    pure(),
  "JSON.stringify": pure(serialises),
  "JSON JSON.parse Error TypeError RangeError SyntaxError": pure(computes),
  "Number parseInt parseFloat Math.{floor,ceil,round,min,max,abs,random} Date.now": pure(counts),
  "Boolean isNaN isFinite Array.isArray Object.{is,hasOwn,isFrozen} table#hasOwnProperty": pure(() => BOOLEAN),
  "encodeURIComponent decodeURIComponent encodeURI decodeURI escape unescape btoa Object.getOwnPropertyNames table#toString":
    INSPECTS,
  "clearTimeout clearInterval clearImmediate": INSPECTS,
  "console.{log,info,warn,error,debug,dir,table,trace,assert,group,groupEnd,time,timeEnd,timeLog,count}": prints,
  String: pure((call) => concatenate(call, call.all.slice(0, 1))),
  "String.raw": pure((call) => interleaved(call)),
  atob: pure(decodesBase64),
  "Buffer.from": pure(makesBuffer),
  "zlib.{gunzipSync,inflateSync,inflateRawSync,unzipSync,brotliDecompressSync,zstdDecompressSync}": pure(decodes),
  "eval vm.{runInThisContext,runInNewContext,runInContext,Script}": (call) => runCode(call, call.first),
  Function: (call) => runCode(call, call.all.at(-1) ?? NOTHING),
  "setTimeout setInterval": callsLater(2),
  "setImmediate queueMicrotask process.nextTick": callsLater(1),
  Promise: pure(promises),
  "Promise.{resolve,all} Object.{freeze,seal}": pure(givesFirst),
  "Promise.{race,any}": pure((call) => itemOf(call.run, call.first)),
  "Reflect.apply": (call) => applied(call, call.first, call.at(1), call.at(2)),
  "function#call": (call) => call.invoke(call.self, call.after(1), call.at(0)),
  "function#apply": (call) => applied(call, call.self, call.at(0), call.at(1)),
  "function#bind": (call) =>
    library("(bound)", list([call.self, call.at(0) ?? NOTHING, ...call.after(1).positional], call.given.more)),
  "function#{name,length}": UNKNOWN_VALUE,
  "function#toString": INSPECTS,

  "Object.keys": pure(ofObject(namesOf, () => list([], number()))),
  "Object.values": pure(ofObject(valuesOf, first)),
  "Object.entries": pure(ofObject(pairsOf, (call) => numbered(call, call.first, undefined))),
  "Object.assign": pure(onTable(first, (call, self) => updated(call, self, call.after(1).positional))),
  "Object.fromEntries": pure((call) => {
    const made = table();
    update(call.run, made, call.first);
    return made;
  }),
  "Object.create": (call) =>
    call.first === NOTHING && call.all.length === 1 ? table() : call.invoke(hidden(), call.all),
  "Array.from": pure(fromItems),
  "Array.of": pure(givenAsList),
  Set: pure((call) => (call.all.length > 0 ? anyOrder(call, call.first) : list([]))),

  "text#* number#* base#*": pure(computes),
  "text#length list#{length,size}": value(() => number()),
  "text#{toString,valueOf}": pure((call) =>
    /^utf-?8$/.test(exactText(call.at(0) ?? text("utf8")) ?? "") ? call.self : computes(call),
  ),
  "number#toString": pure((call) => (call.all.length === 0 ? concatenate(call, [call.self]) : computes(call))),
  "text#concat": pure((call) => concatenate(call, [call.self, ...call.all])),
  "text#replace": pure(replaces(false)),
  "text#replaceAll": pure(replaces(true)),
  "text#slice list#slice": pure(slice),
  "text#toUpperCase": pure(exactly((content) => content.toUpperCase())),
  "text#toLowerCase": pure(exactly((content) => content.toLowerCase())),
  "text#trim": pure(exactly((content) => content.trim())),
  "text#split": pure(
    exactly((content, separator, most) =>
      separator === undefined || most !== undefined ? undefined : content.split(`${separator}`),
    ),
  ),
  "text#padStart": pure(
    exactly((content, width, fill = " ") =>
      Number(width) < 99 ? content.padStart(Number(width), `${fill}`) : undefined,
    ),
  ),
  "text#{indexOf,lastIndexOf} list#{indexOf,lastIndexOf}": pure(() => number()),
  "text#{includes,startsWith,endsWith} list#{includes,has}": pure(() => BOOLEAN),

  "list#* data#*": pure(keeps),
  "list#push": pushes,
  "list#{unshift,add}": inserts(0),
  "list#splice": inserts(2),
  "list#{pop,shift,delete,clear}": takesItem,
  "list#{sort,reverse}": reorders,
  "list#{toSorted,toReversed}": pure((call) => reorders(call.with(call.all, copyOf(call, call.self)))),
  "list#at": pure(indexes),
  "list#join": pure((call) => joinWith(call, call.at(0) ?? text(","), call.self)),
  "list#concat": pure((call) => flattened(call, list([call.self, ...call.given.positional], call.given.more))),
  "list#flat": pure((call) => (call.all.length === 0 ? flattened(call, call.self) : keeps(call))),
  "list#{map,forEach}": pure(mapsSelf),
  "list#flatMap": pure((call) => flattened(call, mapsSelf(call))),
  "list#filter": pure(picksSelf),
  "list#{find,findLast}": pure((call) => either([itemOf(call.run, picksSelf(call)), NOTHING])),
  "list#{some,every,findIndex,findLastIndex}": pure((call) => counts(call.with([], picksSelf(call)))),
  "list#{reduce,reduceRight}": pure((call) => reduced(call, call.self, call.first, call.at(1))),
  "list#entries": pure((call) => numbered(call, call.self, 0)),
  "list#values": pure(givesSelf),
  "Object.{defineProperty,defineProperties,setPrototypeOf,getPrototypeOf}": NOT_FOLLOWED,
};
