// Importing, and the modules of the standard library that have no effects.
import { UNKNOWN } from "../../effects/marks.js";
import { runCode } from "../interpreter/effects.js";
import { type Entries, INSPECTS, NOT_FOLLOWED, pure } from "../interpreter/library.js";
import { anyOrder, clones, flattened, givenAsList, reduced, updated } from "../interpreter/lists.js";
import { fromLibrary, memberOf } from "../interpreter/members.js";
import { itemOf } from "../interpreter/objects.js";
import { callOpaque, computes, givesFirst, keeps, looks, serialises, sourcesOf } from "../interpreter/pure.js";
import type { Behaviour, Call } from "../interpreter/run.js";
import { decodes, decodesBase64, exactly, forTexts } from "../interpreter/texts.js";
import {
  either,
  exactText,
  hidden,
  library,
  list,
  NOTHING,
  opaque,
  table,
  text,
  unknown,
  type Value,
} from "../interpreter/values.js";

const STANDARD = new Set(
  `__future__ __main__ abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
  binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys
  compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
  datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp
  fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq
  hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache
  locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis
  nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes
  pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data
  pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors shelve shlex
  shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat
  statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile
  termios test textwrap this threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle
  turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound
  wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
);

/** Importing these runs a program. */
const RUNS_ON_IMPORT = /^(?:antigravity|idlelib|test)\b|__main__/;
const ALIASES: Record<string, string> = {
  posixpath: "os.path",
  genericpath: "os.path",
  posix: "os",
  bltns: "builtins",
};

export function memberName(owner: string, name: string, has: (name: string) => boolean): string {
  const full = owner === "builtins" ? name : `${owner}.${name}`;
  if (has(full)) return full;
  if (Object.hasOwn(ALIASES, name)) return ALIASES[name] as string;
  if (/^_(?!_\w+__$)|^(?:main|test)$/.test(name)) return hidden().name;
  // A module holds the modules that it imports.
  return STANDARD.has(name) && name !== "__main__" ? name : full;
}

function load(call: Call, name: string | undefined): Value {
  if (name === undefined || RUNS_ON_IMPORT.test(name)) {
    call.doubt();
    return hidden();
  }
  const { run, span } = call;
  const [top = ""] = name.split(".");
  const isStandard = STANDARD.has(top) || /^_[a-z]/.test(top);
  run.recorder.imports(name.replaceAll(".", "/"), !isStandard, span);
  if (Object.hasOwn(ALIASES, name)) return library(ALIASES[name] as string);
  return isStandard || run.dialect.library.get(top)?.isThirdParty ? library(name) : opaque();
}

const importsByName: Behaviour = (call) => call.run.each(call.first, (name) => load(call, exactText(name)));

/** What makes a class or function, whose own calls then have no effect. */
const makesMaker: Behaviour = (call) => library("data#method", keeps(call));
const decorates: Behaviour = (call) =>
  call.first.kind === "function" || call.first.kind === "table" ? call.first : library("(same)");

const partial: Behaviour = (call) =>
  library("(partial)", list([call.first, list(call.after(1).positional, call.given.more), updated(call, table(), [])]));

const callsPartial: Behaviour = (call) => {
  const [callee, first, named] = call.self.kind === "list" ? call.self.items : [];
  if (!callee || first?.kind !== "list" || named?.kind !== "table" || first.rest || named.rest)
    return call.invoke(hidden(), call.all);
  return call.invoke(callee, {
    ...call.given,
    positional: [...first.items, ...call.given.positional],
    named: new Map([...named.fields, ...(call.given.named ?? [])]),
  });
};

const defaultTable: Behaviour = (call) => {
  const made = updated(call, table(), call.after(1).positional);
  const value = call.first === NOTHING ? unknown() : call.invoke(call.first, []);
  made.rest = { key: either([made.rest?.key, unknown()]), value: either([made.rest?.value, value]) };
  // One value stands for that of every key, so no change to it is sure.
  call.run.state.sharedAt = unknown().madeAt;
  return made;
};

const ofText =
  (work: Parameters<typeof exactly>[0]): Behaviour =>
  (call) =>
    exactly(work)(call.with([], call.first));

function dedented(content: string): string {
  const lines = content.replace(/^[ \t]+$/gm, "").split("\n");
  const indents = lines.filter(Boolean).map((line) => /^[ \t]*/.exec(line)?.[0] ?? "");
  const margin = indents.reduce(
    (kept, indent) =>
      kept.slice(
        0,
        [...`${kept}.`].findIndex((space, at) => space !== indent[at]),
      ),
    indents[0] ?? "",
  );
  return lines.map((line) => line.slice(margin.length)).join("\n");
}

/** Without quotes or escapes, `shlex` cuts at spaces. Other text is left to the shell's own reader. */
const splitsWords: Behaviour = (call) =>
  forTexts(call, [call.first], ([line = ""], sources) => {
    const words = line.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+|['"]/g) ?? [];
    if (/[\\\uFDD0]/.test(line) || call.all.length > 1) return list([], text(UNKNOWN, sources));
    return list(words.map((word) => text(word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"), sources)));
  });

/** Only a change to the project's own code leaves the library as it is modelled. */
const patches: Behaviour = (call) => {
  const { first, run } = call;
  const parts = exactText(first)?.split(".");
  const isModelled = (name: string): boolean =>
    STANDARD.has(name) || run.dialect.library.get(name)?.isThirdParty === true;
  const isOwn = parts !== undefined || (first.kind === "unknown" && first.isOpaque);
  if (!isOwn || parts?.some(isModelled)) call.doubt();
  if (parts) load(call, parts[0]);
  return callOpaque(call);
};

export const MODULES: Entries = {
  "(import)": importsByName,
  "importlib.import_module": importsByName,
  __import__: (call) => (exactText(call.first)?.includes(".") ? load(call, undefined) : importsByName(call)),
  "(import from)": (call) => {
    const [module = "", name = ""] = call.all.map(exactText);
    const loaded = load(call, module);
    if (loaded.kind === "unknown") call.run.recorder.imports(`${module.replaceAll(".", "/")}/${name}`, true, call.span);
    return name === "__main__" ? load(call, name) : memberOf(call, loaded, text(name));
  },
  "(import all)": (call) => {
    call.run.starred.push(call.first);
    return NOTHING;
  },
  "(same)": pure(givesFirst),
  "(partial)": callsPartial,

  [`__future__ abc array binascii bisect calendar cmath collections colorsys contextvars copy dataclasses datetime decimal
    difflib email.{utils,message,parser,mime,header,policy} enum errno fnmatch fractions functools graphlib hashlib heapq
    hmac html ipaddress itertools keyword locale math mimetypes numbers operator queue quopri random reprlib secrets stat
    statistics string struct textwrap time token tomllib typing unicodedata urllib.{parse,error} uuid weakref zlib zoneinfo
    base64 ast warnings http.{HTTPStatus,cookies} xml.sax.saxutils unittest.{TestCase,mock.Mock,mock.MagicMock,mock.AsyncMock}
    io.{StringIO,BytesIO,TextIOWrapper,BufferedReader,BufferedWriter} types.{SimpleNamespace,MappingProxyType} plistlib
    contextlib.{suppress,nullcontext} codecs.{encode,getreader,getwriter,lookup} tokenize.{tokenize,generate_tokens,untokenize}
    gzip.compress bz2.compress lzma.compress pickle.{dump,dumps} getopt
    threading.{Lock,RLock,Event,Semaphore,Barrier,Condition,local,current_thread,get_ident} ssl.{create_default_context,_create_unverified_context}
    asyncio.{sleep,Lock,Event,Queue,Semaphore,timeout} argparse.Namespace inspect.{getmembers,unwrap}`.replace(
    /\s+/g,
    " ",
  )]: pure(),
  "json re csv shlex gc.collect dis.dis": pure(computes),
  "json.dumps": pure(serialises),
  "json.{load,loads,dump} re.{compile,sub,subn,search,match,fullmatch,findall,finditer,split,escape}": pure(computes),
  "csv.{reader,writer,DictReader,DictWriter} collections.Counter difflib.{unified_diff,ndiff,SequenceMatcher}":
    pure(computes),
  "statistics.{mean,median,stdev,pstdev,variance,fmean} itertools.{groupby,accumulate}": pure(computes),
  [`platform sysconfig traceback importlib.util.find_spec importlib.metadata.{version,metadata,distribution,distributions,requires,files,packages_distributions} site.{getsitepackages,getusersitepackages} getpass.getuser
    inspect.{signature,getsource,getsourcelines,getsourcefile,getfile,getdoc,getmro,getfullargspec,isclass,isfunction,ismethod,ismodule,iscoroutinefunction,isabstract,Parameter,Signature}
    pwd.{getpwuid,getpwnam} resource.{getrusage,getrlimit} multiprocessing.cpu_count ssl.OPENSSL_VERSION sqlite3.{sqlite_version,version,Row}`.replace(
    /\s+/g,
    " ",
  )]: INSPECTS,
  "operator.{attrgetter,methodcaller,call} mimetypes.{init,read_mime_types,MimeTypes} string.Formatter typing.ForwardRef functools.singledispatch":
    NOT_FOLLOWED,
  "typing.get_type_hints": (call) =>
    call.first.kind === "unknown" && call.first.isOpaque ? call.first : runCode(call, unknown()),

  "collections.namedtuple operator.itemgetter functools.cmp_to_key typing.{NewType,TypeVar}": pure(makesMaker),
  "typing.{NamedTuple,TypedDict} enum.{Enum,IntEnum,StrEnum,Flag}": pure(makesMaker),
  "functools.{lru_cache,cache,total_ordering} dataclasses.dataclass abc.abstractmethod enum.unique typing.{final,overload,override,runtime_checkable}":
    pure(decorates),
  "contextlib.{contextmanager,asynccontextmanager,closing}": pure(givesFirst),
  "functools.wraps": pure(() => library("(same)")),
  "functools.cached_property": pure((call) => call.invoke(fromLibrary(call, "property"), call.given)),
  "functools.partial": pure(partial),
  "functools.reduce": pure((call) => reduced(call, call.at(1) ?? NOTHING, call.first, call.at(2))),
  "dataclasses.field": pure((call) => {
    const factory = call.at(-1, "default_factory");
    return factory ? call.invoke(factory, []) : (call.at(-1, "default") ?? looks(call));
  }),
  "typing.cast": pure((call) => call.at(1) ?? NOTHING),
  "copy.{copy,deepcopy}": pure((call) =>
    call.first.kind === "list" || call.first.kind === "table" ? keeps(call) : clones(call),
  ),
  "collections.defaultdict": pure(defaultTable),
  "collections.OrderedDict": pure((call) => updated(call, table(), call.given.positional)),
  "itertools.chain": pure((call) => flattened(call, givenAsList(call))),
  "itertools.chain.from_iterable": pure((call) => flattened(call, call.first)),
  "itertools.islice fnmatch.filter random.sample": pure((call) => anyOrder(call, call.first)),
  "itertools.{combinations,permutations}": pure((call) => list([], anyOrder(call, call.first))),
  "itertools.product": pure((call) =>
    call.given.named || call.given.more
      ? computes(call)
      : list([], list(call.all.map((values) => itemOf(call.run, values)))),
  ),
  "unittest.mock.patch unittest.mock.patch.object": patches,
  "timeit.{timeit,repeat}": (call) =>
    call.first.kind === "function" && !call.at(1, "setup") ? computes(call) : runCode(call, call.first),
  "random.choice": pure((call) => itemOf(call.run, call.first)),
  "time.{time,time_ns} os.getpid random.randint": pure(() => ({ kind: "number", value: undefined, sources: [] })),
  "textwrap.dedent": pure(ofText(dedented)),
  "base64.{b64decode,standard_b64decode}": pure(decodesBase64),
  "base64.{urlsafe_b64decode,b16decode,b32decode,b85decode,a85decode,decodebytes} binascii.{unhexlify,a2b_base64,a2b_hex}":
    pure(decodes),
  "bytes.fromhex bytearray.fromhex codecs.decode zlib.decompress gzip.decompress bz2.decompress lzma.decompress":
    pure(decodes),
  "shlex.split": pure(splitsWords),
  "shlex.quote": pure((call) =>
    forTexts(call, [call.first], ([word = ""]) =>
      text(/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`, sourcesOf(call, call.all)),
    ),
  ),
};
