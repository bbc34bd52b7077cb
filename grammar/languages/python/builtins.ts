// Python's built-in functions, and the methods of its text, lists and dictionaries.
import { UNKNOWN } from "../../effects/marks.js";
import { callNamed } from "../interpreter/calls.js";
import { runCode, standardInput, standardOutput } from "../interpreter/effects.js";
import {
  argumentList,
  type Entries,
  INSPECTS,
  known,
  pure,
  SETTING,
  UNKNOWN_VALUE,
  value,
} from "../interpreter/library.js";
import {
  anyOrder,
  copyOf,
  extendsList,
  fieldOr,
  flattened,
  givenAsList,
  inserts,
  mapped,
  namesOf,
  numbered,
  onTable,
  pairsOf,
  picked,
  pushes,
  reorders,
  setsDefault,
  takesItem,
  updated,
  valuesOf,
  zipped,
} from "../interpreter/lists.js";
import { inheritedMember, memberOf, removeMember, setMember } from "../interpreter/members.js";
import { itemOf, update } from "../interpreter/objects.js";
import { absorb, computes, counts, feedSinks, keeps, looks, prints } from "../interpreter/pure.js";
import type { Behaviour, Call } from "../interpreter/run.js";
import {
  braceFormat,
  concatenate,
  exactly,
  formatted,
  joinWith,
  replacing,
  slice,
  trimmed,
} from "../interpreter/texts.js";
import {
  BOOLEAN,
  type Closure,
  either,
  exactNumber,
  exactText,
  handle,
  hidden,
  library,
  list,
  NOTHING,
  number,
  table,
  text,
  unknown,
  type Value,
} from "../interpreter/values.js";

const MAX_COUNTED = 32;

const range: Behaviour = (call) => {
  const bounds = call.all.map((bound) => exactNumber(bound) ?? Number.NaN);
  const [start = 0, end = Number.NaN, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  const length = Math.ceil((end - start) / step);
  return length <= MAX_COUNTED
    ? list(Array.from({ length }, (_, at) => number(start + at * step)))
    : list([], number());
};

export const printsTo =
  (name: string): Behaviour =>
  (call) => {
    const file = call.at(-1, name);
    if (file) feedSinks(call, [file, ...call.all.filter((given) => given !== file)]);
    if (file?.kind === "table") callNamed(call, file, "write", [looks(call)]);
    return file?.kind === "unknown" && file.sinks.length === 0
      ? absorb(call, file, [looks(call)], false)
      : file?.kind === "unknown"
        ? NOTHING
        : prints(call);
  };

const rebinds =
  (binding: Closure["binding"]): Behaviour =>
  (call) =>
    call.first.kind === "function" && call.all.length === 1 ? { ...call.first, binding } : keeps(call);

/** Its callback runs only when an item is asked for. */
const lazily = (call: Call, work: () => Value): Value => call.run.later(call.span, work, false);

const map: Behaviour = (call) => {
  const sequences = call.after(1).positional;
  if (sequences.length === 1 && !call.given.more)
    return lazily(call, () => mapped(call, sequences[0] as Value, call.first));
  const given = {
    positional: sequences.map((values) => itemOf(call.run, values)),
    more: call.given.more && itemOf(call.run, call.given.more),
  };
  return list(
    [],
    call.run.later(call.span, () => call.invoke(call.first, given)),
  );
};

const extreme: Behaviour = (call) => {
  const values = call.given.positional.length === 1 ? call.first : givenAsList(call);
  return either([itemOf(call.run, picked(call, values, call.at(-1, "key"))), call.at(-1, "default")]);
};

const enter: Behaviour = (call) =>
  call.run.each(call.first, (manager) => {
    // A generator that `contextmanager` wraps.
    if (manager.kind === "list") return itemOf(call.run, manager);
    if (manager.kind === "unknown") return manager.fields?.get("(entered)") ?? manager;
    if (manager.kind !== "table") return manager;
    const method =
      inheritedMember(call, manager.parents, "__enter__", manager) ??
      inheritedMember(call, manager.parents, "__aenter__", manager);
    return method ? call.invoke(method, []) : manager;
  });

const own = (call: Call): Value => call.self;
const stripping =
  (ends: "start" | "end" | "both"): Behaviour =>
  (call) => {
    const { self } = call;
    // A name that a pattern found has no spaces to lose but its own.
    if (self.kind === "text" && call.all.length === 0 && /^[\w./\uFDD1-]+$/.test(self.text)) return self;
    return exactly((content, characters) => trimmed(content, ends, characters as string | undefined))(call);
  };

export const BUILTINS: Entries = {
  "(slice)": (call) => slice(call.with(call.after(1).positional, call.first)),
  "(item)": (call) => itemOf(call.run, call.first),
  "(parts)": (call) => either([call.first, keeps(call)]),
  "(enter)": enter,
  "(remove)": (call) => removeMember(call, call.first, call.at(1) ?? NOTHING),
  "(forget)": (call) => {
    const name = exactText(call.at(1)) ?? "";
    return either([call.first, call.run.dialect.library.has(name) ? library(name) : undefined]);
  },
  "(raise)": (call) => absorb(call, call.run.thrown, call.all, false),
  "(caught)": (call) => call.run.thrown,

  __name__: known("__main__"),
  __file__: value(({ run }) => text(run.recorder.file ?? UNKNOWN)),
  "__doc__ NotImplemented Ellipsis": UNKNOWN_VALUE,
  "len int float round abs ord hash id": pure(counts),
  "isinstance issubclass callable hasattr bool any all": pure(() => BOOLEAN),
  "repr ascii chr hex oct bin dir divmod pow complex slice object bytearray memoryview": INSPECTS,
  "Exception BaseException KeyboardInterrupt StopIteration SystemExit GeneratorExit": pure(computes),
  "exit quit sys.exit os._exit help": pure(prints),
  print: printsTo("file"),
  "pprint.{pprint,pp}": printsTo("stream"),
  "pprint.pformat": INSPECTS,
  input: (call) => {
    prints(call);
    return text(UNKNOWN, standardInput(call).sources);
  },
  "str bytes os.{fspath,fsdecode,fsencode}": pure((call) =>
    call.all.length > 0 ? concatenate(call, [call.first]) : text(""),
  ),
  format: pure((call) => concatenate(call, [formatted(call, call.first, exactText(call.at(1) ?? text("")) ?? "?")])),
  type: pure((call) => (call.all.length > 1 ? call.invoke(hidden(), call.all) : hidden())),
  vars: pure((call) => (call.first.kind === "unknown" ? computes(call) : hidden(call.first))),
  "eval exec": (call) => runCode(call, call.first),
  compile: pure((call) => either([call.first, looks(call)])),
  getattr: pure((call) => either([memberOf(call, call.first, call.at(1) ?? NOTHING), call.at(2)])),
  setattr: (call) => {
    setMember(call, call.first, call.at(1) ?? NOTHING, call.at(2) ?? NOTHING);
    return NOTHING;
  },
  staticmethod: pure(rebinds("static")),
  classmethod: pure(rebinds("class")),
  property: pure(rebinds("getter")),
  "function#setter": (call) => {
    keeps(call.with(call.all, NOTHING));
    return call.self;
  },
  "function#{__name__,__qualname__,__doc__,__module__,__version__,__file__}": UNKNOWN_VALUE,

  range: pure(range),
  "list tuple": pure((call) => copyOf(call, call.at(0))),
  "set frozenset reversed": pure((call) => (call.all.length > 0 ? anyOrder(call, call.first) : list([]))),
  iter: pure((call) => (call.all.length > 1 ? keeps(call) : anyOrder(call, call.first))),
  next: pure((call) => either([itemOf(call.run, call.first), call.at(1)])),
  sorted: pure((call) => picked(call, call.first, call.at(-1, "key"))),
  filter: pure((call) => lazily(call, () => picked(call, call.at(1) ?? NOTHING, call.first))),
  map: pure(map),
  "min max": pure(extreme),
  sum: pure((call) =>
    call.at(1, "start")?.kind === "list"
      ? anyOrder(call, flattened(call, list([call.at(1, "start") as Value], itemOf(call.run, call.first))))
      : counts(call),
  ),
  zip: pure((call) => (call.given.more ? computes(call) : zipped(call, call.given.positional))),
  enumerate: pure((call) => numbered(call, call.first, exactNumber(call.at(1, "start") ?? number(0)))),
  dict: pure((call) => updated(call, table(), call.given.positional)),

  "text#* number#* base#*": pure(computes),
  "text#{encode,decode}": pure((call) =>
    call.all.every((name) => /^(?:utf-?8|ascii|ignore|replace)$/i.test(exactText(name) ?? ""))
      ? call.self
      : computes(call),
  ),
  "text#format": pure(braceFormat),
  "text#join": pure((call) => joinWith(call, call.self, call.first)),
  "text#replace": pure(replacing(true)),
  "text#upper": pure(exactly((content) => content.toUpperCase())),
  "text#lower": pure(exactly((content) => content.toLowerCase())),
  "text#strip": pure(stripping("both")),
  "text#lstrip": pure(stripping("start")),
  "text#rstrip": pure(stripping("end")),
  "text#removeprefix": pure(
    exactly((content, start) => (content.startsWith(`${start}`) ? content.slice(`${start}`.length) : content)),
  ),
  "text#removesuffix": pure(
    exactly((content, end) =>
      content.endsWith(`${end}`) ? content.slice(0, content.length - `${end}`.length) : content,
    ),
  ),
  "text#zfill": pure(
    exactly((content, width) =>
      /^\d+$/.test(content) && Number(width) < 99 ? content.padStart(Number(width), "0") : undefined,
    ),
  ),
  "text#split": pure(
    exactly((content, separator, most) =>
      most !== undefined
        ? undefined
        : separator === undefined
          ? content.split(/\s+/).filter(Boolean)
          : content.split(`${separator}`),
    ),
  ),
  "text#splitlines": pure(
    exactly((content, keepsEnds) =>
      keepsEnds === undefined && !/[^\n\t -~]/.test(content) ? content.replace(/\n$/, "").split("\n") : undefined,
    ),
  ),
  "text#{find,rfind,index,rindex,count} list#{index,count}": pure(() => number()),
  "text#{startswith,endswith} list#{issubset,issuperset,isdisjoint}": pure(() => BOOLEAN),

  "list#* table#* data#*": pure(keeps),
  "list#append": pushes,
  "list#extend": extendsList,
  "list#add": inserts(0),
  "list#insert": inserts(1),
  "list#update": (call) => inserts(0)(call.with([itemOf(call.run, flattened(call, givenAsList(call)))])),
  "list#{pop,remove,discard,clear}": takesItem,
  "list#{sort,reverse}": reorders,
  "list#copy": pure((call) => copyOf(call, call.self)),
  "list#{union,difference,intersection,symmetric_difference}": pure((call) =>
    anyOrder(call, flattened(call, list([call.self, ...call.all]))),
  ),
  "table#get": pure(onTable(own, fieldOr)),
  "table#setdefault": onTable(own, setsDefault),
  "table#items": pure(onTable(own, pairsOf)),
  "table#keys": pure(onTable(own, namesOf)),
  "table#values": pure(onTable(own, valuesOf)),
  "table#update": onTable(own, (call, self) => updated(call, self, call.given.positional)),
  "table#pop": (call) => either([removeMember(call, call.self, call.first), call.at(1)]),
  "table#clear": (call) => removeMember(call, call.self, unknown()),
  "table#copy": pure(
    onTable(own, (call, self) => {
      const copy = table();
      update(call.run, copy, self);
      return copy;
    }),
  ),

  "sys os os.path builtins importlib importlib.util io types contextlib codecs inspect subprocess socket signal logging sqlite3 zipfile tarfile ssl":
    {},
  "sys.argv": argumentList(({ has, operands }) => (has("-c") ? [text("-c")] : operands.length > 0 ? [] : [text("")])),
  "sys.{stdin,__stdin__}": value(standardInput),
  "sys.{stdout,stderr,__stdout__,__stderr__}": {
    value: (call) => handle([], [standardOutput(call)]),
    accepts: (stream) => stream.kind === "unknown" && stream.sinks.map(({ key }) => key).join() === "output",
  },
  "sys.executable": known("python3"),
  "sys.path": SETTING,
  "sys.{dont_write_bytecode,tracebacklimit}": SETTING,
  "sys.{version,version_info,platform,prefix,base_prefix,exec_prefix,maxsize,byteorder,flags,float_info,implementation,builtin_module_names,stdlib_module_names} os.name":
    UNKNOWN_VALUE,
  "sys.{getsizeof,getrecursionlimit,setrecursionlimit,getdefaultencoding,getfilesystemencoding,exc_info,intern}":
    INSPECTS,
  "os.environ": value(({ run }) => run.environment),
  "os.getenv": (call) => fieldOr(call, call.run.environment),
};
