// Importing, and the parts of Node's library that start programs, reach the network or have no effects.
import { UNKNOWN } from "../../effects/marks.js";
import { connect, hostAndPort, launch, read, standardInput, standardOutput } from "../interpreter/effects.js";
import {
  argumentList,
  type Entries,
  INSPECTS,
  known,
  NOT_FOLLOWED,
  pure,
  SETTING,
  UNKNOWN_VALUE,
  value,
} from "../interpreter/library.js";
import { fieldOr, flattened } from "../interpreter/lists.js";
import { itemOf } from "../interpreter/objects.js";
import { folderOf, joinPaths } from "../interpreter/paths.js";
import { absorb, computes, givesFirst, keeps, prints } from "../interpreter/pure.js";
import type { Behaviour, Call } from "../interpreter/run.js";
import { forTexts, joinWith } from "../interpreter/texts.js";
import {
  either,
  exactText,
  FALSE,
  handle,
  hidden,
  library,
  list,
  mayBeFalse,
  mayBeTrue,
  mergeInto,
  NOTHING,
  opaque,
  optionsOf,
  present,
  text,
  type Unknown,
  unknown,
  type Value,
} from "../interpreter/values.js";
import { interleaved } from "./builtins.js";
import { withCallback } from "./files.js";

const STANDARD = new Set(
  `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events fs
  http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
  string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`.split(/\s+/),
);

const ALIASES: Record<string, string> = {
  bun: "Bun",
  "node-fetch": "fetch",
  "fs-extra": "fs",
  "graceful-fs": "fs",
  "path.posix": "path",
  "buffer.Buffer": "Buffer",
  "url.URL": "URL",
  "timers.setTimeout": "setTimeout",
  "timers.setInterval": "setInterval",
  "timers.setImmediate": "setImmediate",
};

export function memberName(owner: string, name: string): string {
  if (owner === "globalThis" || owner === "global" || owner === "this") return name;
  const full = name === "default" ? owner : `${owner}.${name}`;
  return Object.hasOwn(ALIASES, full) ? (ALIASES[full] as string) : full;
}

function load(call: Call, specifier: Value): Value {
  const { run, span } = call;
  const name = specifier.kind === "text" ? specifier.text : UNKNOWN;
  const isFile = /^\.{0,2}(?:\/|$)/.test(name);
  const path = joinPaths([run.recorder.file ? folderOf(run.recorder.file) : run.recorder.folder, name], true);
  if (isFile && name.endsWith(".json")) return unknown(read(call, text(path)));
  if (exactText(specifier) === undefined || /^(?:https?|data|file|blob):/.test(name)) {
    run.recorder.flowAsCode(
      /^https?:/.test(name) ? connect(call, specifier, []).sources : specifier.kind === "text" ? specifier.sources : [],
    );
    call.doubt();
    return hidden();
  }
  const bare = name.replace(/^node:/, "");
  const isStandard = bare !== name || /^bun(?::|$)|^_/.test(name) || STANDARD.has(bare.split("/")[0] ?? "");
  if (!isStandard) run.recorder.imports(name, true, span);
  if (Object.hasOwn(ALIASES, bare)) return library(ALIASES[bare] as string);
  if (isStandard || run.dialect.library.get(name)?.isThirdParty) return library(bare.split("/").reduce(memberName));
  // Without its extension, the name stands for one of several files.
  const ends = /\.\w+$/.test(name) ? [""] : ["", ".js", ".json", "/index.js"];
  return { ...opaque(), sources: isFile ? read(call, either(ends.map((end) => text(path + end)))) : [] };
}

function start(call: Call, line: Value, isShell: boolean, position: number): Unknown {
  const option = (name: string): Value | undefined => call.option(name, position);
  const stdio = option("stdio");
  const shell = option("shell");
  if (
    optionsOf(shell ?? NOTHING).some(
      (one) => one.kind !== "constant" && !/(?:^|\/)(?:ba|z|da)?sh$/.test(exactText(one) ?? ""),
    )
  )
    call.doubt();
  const streams = stdio?.kind === "list" ? itemOf(call.run, stdio) : undefined;
  const input =
    option("input") ??
    (stdio ? (streams && optionsOf(streams).some(({ kind }) => kind === "unknown") ? streams : undefined) : text(""));
  return launch(call, { line, isShell, folder: option("cwd"), environment: option("env"), input, outputs: [streams] });
}

const finished = (call: Call, child: Unknown): Value => (call.name.endsWith("Sync") ? unknown(child.sources) : child);

const spawns: Behaviour = (call) => {
  const given = call.at(1) ?? NOTHING;
  const hasWords = given.kind !== "table";
  const position = hasWords ? 2 : 1;
  const shell = call.option("shell", position) ?? FALSE;
  return call.run.each(hasWords ? given : NOTHING, (words) => {
    const line = flattened(call, list([list([call.first]), words === NOTHING ? list([]) : words]));
    const children = [
      mayBeTrue(shell) && start(call, joinWith(call, text(" "), line), true, position),
      mayBeFalse(shell) && shell.kind !== "text" && start(call, line, false, position),
    ];
    return either(children.map((child) => (child ? finished(call, child) : undefined)));
  });
};

const outputs = (child: Value): Value[] => [unknown(), child, child];

const urlOf = (call: Call, given: Value): Value =>
  call.run.each(present(given), (one) => (one.kind === "unknown" && one.fields?.get("href")) || one);

/** The address in a URL, or in the fields of the options at `position`. */
function addressOf(call: Call): Value {
  const position = call.first.kind === "table" ? 0 : 1;
  const option = (name: string): Value | undefined => call.option(name, position);
  if (
    option("socketPath") ??
    option("agent") ??
    option("dispatcher") ??
    option("proxy") ??
    option("lookup") ??
    option("unix")
  )
    call.doubt(["net_dst"]);
  const host = option("hostname") ?? option("host");
  const named = host
    ? hostAndPort(call, host, option("port"))
    : position === 0
      ? (option("baseURL") ?? option("url") ?? text("localhost"))
      : undefined;
  return either([position === 0 ? undefined : urlOf(call, call.first), named]);
}

const fetches: Behaviour = (call) => {
  absorb(call, unknown(), call.all, false);
  return unknown(connect(call, addressOf(call), call.all).sources);
};

const posts: Behaviour = (call) => {
  absorb(call, unknown(), call.all, false);
  return unknown(connect(call, either([urlOf(call, call.first), call.option("baseURL", 2)]), call.all).sources);
};

const dials: Behaviour = (call) => {
  const isPort = call.first.kind === "number";
  // Text is the path of a local socket, behind which there may be anything.
  if ((!isPort && call.first.kind !== "table") || call.option("path", 0)) call.doubt();
  const connection = connect(
    call,
    isPort ? hostAndPort(call, call.at(1) ?? text("localhost"), call.first) : addressOf(call),
    [],
    "socket",
  );
  return call.self.kind === "unknown" ? absorb(call, call.self, [connection], false) : connection;
};

const makesUrl: Behaviour = (call) => {
  const href = forTexts(
    call,
    [urlOf(call, call.first), urlOf(call, call.at(1) ?? text(UNKNOWN))],
    ([path = "", base = ""], sources) =>
      text(
        /^\w+:|^\uFDD0/.test(path)
          ? path
          : /^https?:\/\/[^/\uFDD0]+/.test(base) && !/^[\s/\\]{2}|^.?\uFDD0/.test(path)
            ? `${/^[^/]*\/\/[^/]*/.exec(base)?.[0]}/${path}`
            : UNKNOWN,
        sources,
      ),
  );
  return { ...mergeInto(keeps(call), unknown([], [], "url")), fields: new Map([["href", href]]) };
};

export const MODULES: Entries = {
  "require module.require process.getBuiltinModule": (call) => call.run.each(call.first, (one) => load(call, one)),
  "module.createRequire": pure(() => library("require")),
  "require.resolve import.meta.resolve module.builtinModules": INSPECTS,
  "require.main module.exports exports": SETTING,
  "(export)": (call) => {
    const [{ importer }, name] = [call.run.recorder, exactText(call.first) ?? "default"];
    return importer !== undefined && (name === "default" || importer.includes(name)) ? keeps(call) : NOTHING;
  },

  "process child_process http https net module": {},
  // Each of Node's kin starts the list in its own way.
  "process.argv Bun.argv": argumentList(({ program, name }) => (program === "node" ? [name] : undefined)),
  "Deno.args": UNKNOWN_VALUE,
  "process.env Bun.env import.meta.env": value(({ run }) => run.environment),
  "Deno.env.get": (call) => fieldOr(call, call.run.environment),
  "process.stdin Bun.stdin": value(standardInput),
  "process.{stdout,stderr} Bun.{stdout,stderr}": value((call) => handle([], [standardOutput(call)])),
  "process.execPath": known("node"),
  "process.{exitCode,title}": SETTING,
  "process.{version,versions,platform,arch,pid,ppid,release,config,features,execArgv}": UNKNOWN_VALUE,
  "process.{exit,hrtime,uptime,memoryUsage,cpuUsage,getuid,getgid,umask} Deno.exit": INSPECTS,
  "process.{on,once}": pure(),

  "child_process.{exec,execSync}": withCallback((call) => finished(call, start(call, call.first, true, 1)), outputs),
  "child_process.{spawn,spawnSync,execFile,execFileSync}": withCallback(spawns, outputs),
  "Bun.{spawn,spawnSync}": (call) =>
    call.first.kind === "list" && !call.option("stdin", 1) && !call.option("stdout", 1)
      ? start(call, call.first, false, 1)
      : call.invoke(hidden(), call.all),

  "Bun.$": (call) => {
    const quoted = (given: Value): Value =>
      forTexts(call, [given], ([word = ""], sources) => text(`'${word.replaceAll("'", "'\\''")}'`, sources));
    return unknown(launch(call, { line: interleaved(call, quoted), isShell: true }).sources, [], "bun-shell");
  },
  "bun-shell#{cwd,env}": NOT_FOLLOWED,

  "fetch axios.{get,delete,head,options,request}": fetches,
  axios: { call: fetches, isThirdParty: true },
  "axios.{post,put,patch}": posts,
  "http.{get,request} https.{get,request} WebSocket": withCallback(
    (call) => connect(call, addressOf(call), call.all),
    (response) => [response],
  ),
  "net.{connect,createConnection} tls.connect socket#connect": withCallback(dials, () => []),
  "net.Socket": () => unknown([], [], "socket"),
  "net.{isIP,isIPv4,isIPv6} http.{STATUS_CODES,METHODS}": INSPECTS,
  URL: pure(makesUrl),
  "url#toString": pure((call) => urlOf(call, call.self)),
  "url#{href=,host=,hostname=,port=,protocol=}": NOT_FOLLOWED,

  "assert buffer crypto events perf_hooks punycode querystring readline stream string_decoder timers url util zlib Response":
    pure(),
  "stream.{pipeline,promises.pipeline} readline.createInterface assert.{equal,strictEqual,deepEqual,deepStrictEqual,ok}":
    pure(computes),
  "util.{inspect,format,isDeepStrictEqual} v8.getHeapStatistics tty.isatty": INSPECTS,
  "util.promisify": pure(givesFirst),
  "util.log": prints,
  "crypto.setEngine util.inherits": NOT_FOLLOWED,
};
