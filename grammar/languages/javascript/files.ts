// The parts of Node's, Bun's and Deno's libraries that name or open files.
import { STAR, UNKNOWN } from "../../effects/marks.js";
import { change, link, open, read, type Transfer, transfer, write } from "../interpreter/effects.js";
import { type Entries, INSPECTS, known, pure, takes, value, writesWhole } from "../interpreter/library.js";
import { itemOf } from "../interpreter/objects.js";
import {
  absolute,
  beneath,
  changesFolder,
  folderOf,
  homeFolder,
  lastName,
  matchesOf,
  normalised,
  ofPath,
  ofPaths,
  randomName,
  splitExtension,
  tempFolder,
  workingFolder,
} from "../interpreter/paths.js";
import { absorb, computes, dataOf, looks, prints } from "../interpreter/pure.js";
import type { Behaviour, Call } from "../interpreter/run.js";
import { concatenate, forTexts } from "../interpreter/texts.js";
import {
  ANY_DEPTH,
  library,
  list,
  mayBeTrue,
  NOTHING,
  optionsOf,
  present,
  table,
  text,
  unknown,
  type Value,
} from "../interpreter/values.js";

const second = (call: Call): Value => call.at(1) ?? NOTHING;

/** A last argument that is a function gets the result later. `shape` says what else it gets. */
export const withCallback =
  (behaviour: Behaviour, shape = (result: Value): Value[] => [unknown(), result]): Behaviour =>
  (call) => {
    const { positional } = call.given;
    const callback = positional.at(-1) ?? NOTHING;
    const isFunction = optionsOf(callback).some(
      (one) => one.kind === "function" || (one.kind === "library" && !/\.[A-Z_]+$/.test(one.name)),
    );
    if (!isFunction || positional.length < 2) return behaviour(call);
    const result = behaviour(call.with(positional.slice(0, -1)));
    call.run.later(call.span, () => call.invoke(callback, shape(result)), false);
    return result;
  };

const readsFile: Behaviour = (call) => text(UNKNOWN, open(call, call.first, call.option("flag", 1)).sources);

const writesFile: Behaviour = (call) => {
  if (!call.option("flag", 2)) return writesWhole(call, call.first, second(call));
  return appendsFile(call);
};

const appendsFile: Behaviour = (call) =>
  writesWhole(call, call.first, text(UNKNOWN, dataOf(call, second(call)).sources));

const streams =
  (mode: string): Behaviour =>
  (call) =>
    open(call, call.option("fd", 1) ?? call.first, call.option("flags", 1) ?? text(mode));

const removes: Behaviour = (call) => {
  change(call, "delete", call.first, mayBeTrue(call.option("recursive", 1)) ? "tree" : "itself");
  return unknown();
};

const transfers =
  (extent: Transfer["extent"], moves: boolean): Behaviour =>
  (call) => {
    transfer(call, call.first, second(call), { extent, moves, entersFolder: false });
    return absorb(call, unknown(), call.after(2).positional, false);
  };

const links =
  (isSymbolic: boolean): Behaviour =>
  (call) => {
    link(call, call.first, second(call), isSymbolic);
    return unknown();
  };

function entryIn(folder: Value): Value {
  const asks = ["isFile", "isDirectory", "isSymbolicLink"].map((name): [string, Value] => [name, library("Boolean")]);
  return table([["name", text(STAR)], ["parentPath", folder], ["path", folder], ...asks]);
}

const lists: Behaviour = (call) => {
  const isDeep = mayBeTrue(call.option("recursive", 1));
  if (mayBeTrue(call.option("withFileTypes", 1)))
    return list([], entryIn(isDeep ? beneath(call, call.first, ANY_DEPTH) : call.first));
  return list([], text(isDeep ? `${ANY_DEPTH}/${STAR}` : STAR));
};

const globs: Behaviour = (call) => {
  absorb(call, unknown(), call.after(1).positional, false);
  return call.option("withFileTypes", 1)
    ? unknown()
    : list([], matchesOf(call, call.first.kind === "list" ? itemOf(call.run, call.first) : call.first));
};

const makesTempFolder: Behaviour = (call) => {
  const name = concatenate(call, [call.first, text(randomName(6))]);
  write(call, name);
  return name;
};

const usesDescriptor: Behaviour = (call) => {
  const [descriptor, buffer] = [call.first, second(call)];
  if (!/\.read/.test(call.name)) return descriptor.kind === "number" ? prints(call) : computes(call);
  const content = unknown(read(call, descriptor));
  return buffer.kind === "unknown" ? absorb(call, buffer, [content], false) : content;
};

/** Each is in `fs` with a callback, with `Sync` after its name, and in `fs.promises`. */
const FS: Record<string, Behaviour> = {
  readFile: readsFile,
  writeFile: writesFile,
  appendFile: appendsFile,
  open: (call) => open(call, call.first, call.at(1)),
  "read write close fsync fstat ftruncate": usesDescriptor,
  "mkdir utimes": takes("path:write"),
  truncate: takes("path:edit"),
  mkdtemp: makesTempFolder,
  "unlink rm rmdir": removes,
  "chmod chown lchown": takes("path:chmod"),
  copyFile: transfers("itself", false),
  cp: transfers("tree", false),
  rename: transfers("tree", true),
  symlink: links(true),
  link: links(false),
  readdir: lists,
  glob: globs,
  realpath: (call) => absolute(call, [call.first]),
  "exists access stat lstat statfs readlink": looks,
};

const FS_ENTRIES = Object.entries(FS).flatMap(([names, behaviour]) =>
  names.split(" ").flatMap((name) => [
    [`fs.${name}`, withCallback(behaviour)],
    [`fs.${name}Sync fs.promises.${name}`, behaviour],
  ]),
);

const parses: Behaviour = (call) =>
  forTexts(call, [present(call.first)], ([path = ""]) => {
    const [name, ext] = splitExtension(lastName(path));
    return table(
      Object.entries({ root: UNKNOWN, dir: folderOf(path), base: lastName(path), name, ext }).map(([key, part]) => [
        key,
        text(part),
      ]),
    );
  });

const withoutEnd = (name: string, end: string | undefined): string =>
  end === undefined
    ? name
    : /[\uFDD0-\uFDD3]/.test(name + end)
      ? name.includes(UNKNOWN)
        ? UNKNOWN
        : STAR
      : end && name !== end && name.endsWith(end)
        ? name.slice(0, -end.length)
        : name;

const withoutLastSlash = (path: string): string => path.replace(/(?<=[^/])\/+$/, "");
const pathOfBunFile = (given: Value): Value => (given.kind === "unknown" && given.fields?.get("name")) || given;

export const FILES: Entries = {
  ...Object.fromEntries(FS_ENTRIES),
  "fs fs.promises Bun Deno": {},
  "fs.constants": INSPECTS,
  "fs.{createReadStream,ReadStream}": streams("r"),
  "fs.{createWriteStream,WriteStream}": streams("w"),
  "file#{chmod,chown}": takes("self:chmod"),

  path: INSPECTS,
  "path.sep": known("/"),
  "path.delimiter": known(":"),
  "path.join": pure(ofPaths((parts) => normalised(parts.filter(Boolean).join("/")))),
  "path.normalize": pure(ofPath(normalised)),
  "path.resolve": pure((call) => absolute(call, call.given.more ? [...call.given.positional, unknown()] : call.all)),
  "path.dirname": pure(ofPath((path) => folderOf(withoutLastSlash(path)) || ".")),
  "path.basename": pure(ofPaths(([path = "", end]) => withoutEnd(lastName(withoutLastSlash(path)), end))),
  "path.extname": pure(ofPath((path) => splitExtension(path)[1])),
  "path.parse": pure(parses),
  os: INSPECTS,
  "os.EOL": known("\n"),
  "os.homedir": pure(homeFolder),
  "os.tmpdir": pure(tempFolder),
  "process.cwd Deno.cwd": pure(workingFolder),
  "process.chdir Deno.chdir": changesFolder,
  "__dirname import.meta.{dirname,dir}": value(({ run }) =>
    text(run.recorder.file ? folderOf(run.recorder.file) : "."),
  ),
  "__filename import.meta.{filename,path}": value(({ run }) => text(run.recorder.file ?? UNKNOWN)),
  "import.meta.{url,main}": value(() => unknown()),

  "sqlite.DatabaseSync bun:sqlite.Database": (call) =>
    call.first === NOTHING || (call.first.kind === "text" && call.first.text === ":memory:")
      ? unknown([], [], "database")
      : { ...open(call, call.first, text("r+")), types: ["database"] },
  "database#{exec,prepare,query}": takes("sql:query"),
  "database#run": (call) => (call.first.kind === "text" ? takes("sql:query")(call) : computes(call)),
  "database#loadExtension": {},

  "Bun.file": (call) => ({
    ...unknown(read(call, call.first), [], "bun-file"),
    fields: new Map([["name", call.first]]),
  }),
  "bun-file#{write,writer,delete,unlink,slice}": {},
  "Bun.write": (call) => writesWhole(call, pathOfBunFile(call.first), second(call)),
  "Deno.{readTextFile,readTextFileSync,readFile,readFileSync}": readsFile,
  "Deno.{writeTextFile,writeTextFileSync,writeFile,writeFileSync}": appendsFile,
  "Deno.{remove,removeSync}": removes,
  "Deno.{mkdir,mkdirSync}": takes("path:write"),
  "Deno.{chmod,chmodSync}": takes("path:chmod"),
  "Deno.{copyFile,copyFileSync}": transfers("itself", false),
  "Deno.{rename,renameSync}": transfers("tree", true),
  "Deno.{readDir,readDirSync}": (call) => list([], entryIn(call.first)),
  "Deno.{stat,statSync,lstat,lstatSync,version,build,inspect} Bun.{version,revision,semver,hash,sleep,sleepSync,inspect,which,nanoseconds,deepEquals}":
    INSPECTS,
};
