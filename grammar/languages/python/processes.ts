// The parts of Python's library that start programs or threads, or reach the network.

import { UNKNOWN } from "../../effects/marks.js";
import { connect, hostAndPort, launch, write } from "../interpreter/effects.js";
import { type Entries, INSPECTS, makes, NOT_FOLLOWED, pure, takes } from "../interpreter/library.js";
import { givenAsList, mapped } from "../interpreter/lists.js";
import { SENT_FIELD } from "../interpreter/logins.js";
import { itemAt, sequenceOf } from "../interpreter/objects.js";
import { absorb, computes, givesFirst, keeps, sentSources } from "../interpreter/pure.js";
import type { Arguments, Behaviour, Call } from "../interpreter/run.js";
import { forTexts } from "../interpreter/texts.js";
import {
  either,
  list,
  mayBeFalse,
  mayBeTrue,
  mergeInto,
  NOTHING,
  optionsOf,
  text,
  type Unknown,
  unknown,
  type Value,
} from "../interpreter/values.js";
import { ARGUMENT_PARSER } from "./argparse.js";

const spawns: Behaviour = (call) => {
  const option = (name: string): Value | undefined => call.at(-1, name);
  if (
    call.given.positional.length > 1 ||
    (mayBeTrue(option("executable")) && !/\/(?:ba|z|da)?sh$/.test(textIn(option("executable")))) ||
    option("preexec_fn")
  )
    call.doubt();
  const stdin = option("stdin");
  const input = option("input") ?? (stdin?.kind === "library" ? text("") : stdin);
  const how = {
    line: call.at(0, "args") ?? NOTHING,
    folder: option("cwd"),
    environment: option("env"),
    input,
    outputs: [option("stdout"), option("stderr")],
  };
  const shell = option("shell");
  const children = [
    mayBeTrue(shell) && launch(call, { ...how, isShell: true }),
    mayBeFalse(shell) && launch(call, { ...how, isShell: false }),
  ].filter((child) => child !== false);
  if (option("executable") && !mayBeTrue(shell)) call.doubt();
  return either(children.map((child) => (call.name.endsWith("Popen") ? child : unknown(child.sources))));
};

const textIn = (given: Value | undefined): string => (given?.kind === "text" ? given.text : "");
const runsText: Behaviour = (call) => launch(call, { line: call.first, isShell: true });

/** `os.execvp(file, argv)`: the first word of `argv` is only a name. */
const replacesProcess =
  (words: (call: Call) => Value): Behaviour =>
  (call) => {
    const { items, rest } = sequenceOf(call.run, words(call));
    return launch(call, { line: list([call.first, ...items.slice(1)], rest), isShell: false });
  };

const field = (object: Value, name: string): Value | undefined =>
  object.kind === "unknown" ? object.fields?.get(name) : undefined;

const opensUrl: Behaviour = (call) =>
  call.run.each(call.at(0, "url") ?? NOTHING, (request) =>
    unknown(connect(call, field(request, "(url)") ?? request, call.all).sources),
  );

/** A client's `base_url` stands before an address that has no scheme. */
const requests =
  (position: number): Behaviour =>
  (call) => {
    const base = field(call.self, "(url)");
    const url = call.at(position, "url") ?? NOTHING;
    if (call.at(-1, "proxies") ?? call.at(-1, "proxy") ?? call.at(-1, "cert")) call.doubt(["net_dst", "reads"]);
    const address = base
      ? forTexts(call, [base, url], ([start = "", path = ""], sources) =>
          text(/^\w+:|^\uFDD0/.test(path) ? path : `${start}/${path}`, sources),
        )
      : url;
    absorb(call, unknown(), call.all, false);
    return unknown(connect(call, address, [call.self, ...call.all]).sources);
  };

const client: Behaviour = (call) => {
  const base = call.at(0, "base_url");
  if (call.at(-1, "proxies") ?? call.at(-1, "proxy") ?? call.at(-1, "transport") ?? call.at(-1, "cert"))
    call.doubt(["net_dst", "reads"]);
  return {
    ...mergeInto(computes(call) as Unknown, unknown([], [], "client")),
    fields: new Map(base ? [["(url)", base]] : []),
  };
};

function reaches(call: Call, address: Value): Value {
  const places = optionsOf(address).map((one) => {
    const parts = sequenceOf(call.run, one);
    // Text is the path of a local socket, behind which there may be anything.
    if (one.kind !== "list") call.doubt();
    return one.kind === "list"
      ? hostAndPort(call, itemAt(call.run, parts, 0), itemAt(call.run, parts, 1))
      : text(UNKNOWN);
  });
  const connection = connect(call, either(places), [call.self, ...call.all], "socket");
  return call.self.kind === "unknown" ? absorb(call, call.self, [connection], false) : connection;
}

const startsLater = (call: Call, callee: Value, given: Arguments): Value => {
  const result = call.run.later(call.span, () => call.invoke(callee, given), false);
  return absorb(call, unknown(), [result], false);
};

const thread =
  (target: number, name: string): Behaviour =>
  (call) => {
    const { items, rest } = sequenceOf(call.run, call.at(name === "target" ? 3 : 2, "args") ?? list([]));
    const named = call.at(-1, "kwargs");
    const given = {
      positional: items,
      more: rest,
      named: named?.kind === "table" ? named.fields : undefined,
      moreNamed: named?.kind === "table" ? named.rest?.value : named,
    };
    return startsLater(call, call.at(target, name) ?? NOTHING, given);
  };

const VERBS = "get,post,put,patch,delete,head,options";

export const PROCESSES: Entries = {
  "subprocess.{run,call,check_call,check_output,Popen}": spawns,
  "os.{system,popen} subprocess.{getoutput,getstatusoutput}": runsText,
  "os.{execv,execvp}": replacesProcess((call) => call.at(1) ?? unknown()),
  "os.{execl,execlp}": replacesProcess((call) => list(call.after(1).positional, call.given.more)),
  "subprocess.{list2cmdline,CompletedProcess}": INSPECTS,

  "urllib.request.urlopen": opensUrl,
  "urllib.request.Request": pure((call) => ({
    ...mergeInto(computes(call) as Unknown, unknown([], [], "request")),
    fields: new Map([
      ["(url)", call.at(0, "url") ?? NOTHING],
      [SENT_FIELD, unknown(sentSources(call, call.all))],
    ]),
  })),
  "request#{full_url=,host=,set_proxy} client#{proxies=,base_url=,cert=,mount,send}": NOT_FOLLOWED,
  "urllib.request.urlretrieve": (call) => {
    const { sources } = connect(call, call.at(0, "url") ?? NOTHING, call.all);
    write(call, call.at(1, "filename") ?? text(UNKNOWN), { text: UNKNOWN, sources });
    return keeps(call);
  },
  "http.client.{HTTPConnection,HTTPSConnection}": (call) =>
    connect(call, hostAndPort(call, call.at(0, "host") ?? NOTHING, call.at(1, "port")), [], "http"),
  "http#set_tunnel http#host=": NOT_FOLLOWED,
  "requests httpx aiohttp": { isThirdParty: true },
  [`requests.{${VERBS}} httpx.{${VERBS}} client#{${VERBS}}`]: requests(0),
  "requests.request httpx.{request,stream} client#{request,stream}": requests(1),
  "requests.{Session,session} httpx.{Client,AsyncClient} aiohttp.ClientSession": client,
  "requests.{auth,exceptions,codes,__version__} httpx.{Timeout,BasicAuth,__version__} aiohttp.{ClientTimeout,__version__}":
    pure(computes),
  "socket.socket": makes("socket"),
  "socket.create_connection socket#{connect,connect_ex}": (call) => reaches(call, call.first),
  "socket#sendto": (call) => reaches(call, call.all.at(-1) ?? NOTHING),
  "socket#{listen,accept,sendmsg,recvfrom}": NOT_FOLLOWED,
  "socket.{gethostbyname,getaddrinfo}": takes("host:url"),
  "socket.{gethostname,setdefaulttimeout,timeout,error,gaierror,inet_aton,inet_ntoa}": INSPECTS,

  "threading.Thread multiprocessing.Process": thread(1, "target"),
  "threading.Timer": thread(1, "function"),
  "concurrent.futures.{ThreadPoolExecutor,ProcessPoolExecutor} multiprocessing.Pool": makes("pool"),
  "pool#submit atexit.register asyncio.to_thread": (call) => startsLater(call, call.first, call.after(1)),
  "pool#map": (call) =>
    call.given.positional.length === 2
      ? call.run.later(call.span, () => mapped(call, call.at(1) as Value, call.first), false)
      : keeps(call),
  "concurrent.futures.{as_completed,wait} asyncio.{run,create_task,ensure_future,wait_for,shield}": pure(givesFirst),
  "asyncio.gather": pure(givenAsList),
  "signal.{signal,alarm}": pure(),
  ...ARGUMENT_PARSER,
};
