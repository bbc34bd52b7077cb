// From values to the effects that the recorder takes.
import { isKnown, STAR, UNKNOWN } from "../../effects/marks.js";
import { withAsciiDecoded } from "../../effects/paths.js";
import { EFFECT_FIELDS } from "../../effects/types.js";
import type { Data, Extent, Sources, Word } from "../language.js";
import { sequenceOf } from "./objects.js";
import { absolute, beneath, folderOf, lastName, workingFolder } from "./paths.js";
import { dataOf, sentSources, sourcesOf } from "./pure.js";
import type { Call } from "./run.js";
import { forTexts, textOf } from "./texts.js";
import {
  either,
  exactNumber,
  handle,
  NOTHING,
  optionsOf,
  present,
  type Single,
  type Sink,
  text,
  type Unknown,
  union,
  unknown,
  type Value,
} from "./values.js";
import { Scope } from "./variables.js";

const STEPS_PER_EFFECT = 4;
const STEPS_PER_COMMAND = 40;
const FILE_URL = /^file:(?:\/\/[^/]*)?(\/.*)/is;
export const UNKNOWN_DATA: Data = { text: UNKNOWN, sources: [] };

/** A file that is open already, which its effects were recorded for. */
const isOpenFile = (one: Single): one is Unknown => one.kind === "unknown" && one.isHandle === true;

/** Each path that the value may name. */
function pathsOf(call: Call, value: Value): string[] {
  const { run } = call;
  run.effects++;
  const options = optionsOf(present(value)).filter((one) => !isOpenFile(one) && !(one === NOTHING && run.isEarly));
  run.state.spend(STEPS_PER_EFFECT * options.length);
  const folder = workingFolder(call);
  const hasMoved = folder.kind !== "text" || folder.text !== run.recorder.folder;
  return options.flatMap((one) => {
    const descriptor = exactNumber(one);
    const path =
      descriptor !== undefined && descriptor <= 2 ? `/dev/fd/${descriptor}` : one.kind === "text" ? one.text : UNKNOWN;
    const placed = hasMoved && !path.startsWith(UNKNOWN) ? beneath(call, folder, path) : text(path);
    return optionsOf(placed).map((option) => textOf(call, option).text);
  });
}

const openFilesIn = (value: Value): Unknown[] => optionsOf(value).filter(isOpenFile);

export function read(call: Call, path: Value, extent: Extent = "itself"): Sources {
  const found = pathsOf(call, path).map((one) => call.run.recorder.read(one, extent, call.span));
  return found.reduce(union, sourcesOf(call, openFilesIn(path)));
}

const sinksTo = ({ run }: Call, effects: Sources): Sink[] =>
  effects.map((effect) => ({ key: effect, put: ({ sources }) => run.recorder.flow(sources, [effect]) }));

/** Returns where more can be put. */
export function write(call: Call, path: Value, content = UNKNOWN_DATA, extent: Extent = "itself"): Sink[] {
  const { recorder } = call.run;
  const open = openFilesIn(path).flatMap(({ sinks }) => sinks);
  for (const sink of open) sink.put(content);
  const made = pathsOf(call, path).flatMap((one) => {
    if (!/^\/dev\/(?:std(?:out|err)|fd\/[12])$/.test(one))
      return sinksTo(call, recorder.write(one, extent, content, call.span));
    recorder.print(content);
    return standardOutput(call);
  });
  return [...open, ...made];
}

export function change(call: Call, op: "delete" | "chmod", path: Value, extent: Extent = "itself"): void {
  // The name of an open file is not kept.
  if (openFilesIn(path).length > 0) call.doubt(["writes"]);
  for (const one of pathsOf(call, path)) call.run.recorder.change(op, one, extent, call.span);
}

export const standardOutput = ({ run }: Call): Sink => ({ key: "output", put: (data) => run.recorder.print(data) });
export const standardInput = ({ run }: Call): Unknown => handle(run.recorder.input().sources, []);

/** Opens a file by a mode such as `r+`. A mode that is not known may be any. */
export function open(call: Call, path: Value, mode: Value | undefined): Unknown {
  const modes = optionsOf(mode ?? NOTHING).map((one) => {
    if (one === NOTHING || (one.kind === "library" && one.name.endsWith(".O_RDONLY"))) return "r";
    return one.kind === "text" && isKnown(one.text) ? one.text.replace(/[:|].*/s, "") : "r+";
  });
  const has = (letters: RegExp): boolean => modes.some((one) => letters.test(one));
  const sources = has(/^[^wax]*$|a.*\+/) ? read(call, path) : [];
  return handle(sources, has(/[wax+]/) ? write(call, path) : []);
}

export interface Transfer {
  extent: Extent;
  moves: boolean;
  /** If the destination is a folder, the source goes into it. */
  entersFolder: boolean;
}

export function transfer(call: Call, source: Value, destination: Value, how: Transfer): void {
  const content = { text: UNKNOWN, sources: read(call, source, how.extent) };
  if (how.moves) change(call, "delete", source, how.extent);
  write(call, destination, content, how.extent === "tree" ? "within" : "itself");
  if (!how.entersFolder) return;
  const names = forTexts(call, [present(source)], ([path = ""]) => text(lastName(path).replace(UNKNOWN, STAR)));
  write(call, beneath(call, destination, names), content, how.extent);
}

export function link(call: Call, target: Value, path: Value, isSymbolic: boolean): void {
  write(call, path);
  for (const at of optionsOf(absolute(call, [path])).map((one) => textOf(call, one).text)) {
    for (const to of optionsOf(absolute(call, isSymbolic ? [text(folderOf(at)), target] : [target]))) {
      const reached = textOf(call, to).text;
      if (isKnown(at) && isKnown(reached)) call.run.recorder.link(at, reached);
      else call.doubt(["reads", "writes"]);
    }
  }
}

/** Reaches an address, and sends it `sent`. Returns the connection. */
export function connect(call: Call, address: Value, sent: readonly Value[], type?: string): Unknown {
  const { run, span } = call;
  run.effects++;
  let [files, hosts]: [Sources, Sources] = [[], []];
  for (const one of optionsOf(present(address))) {
    run.state.spend(STEPS_PER_EFFECT);
    const place = one.kind === "text" ? one.text : UNKNOWN;
    const path = FILE_URL.exec(place)?.[1];
    if (path !== undefined) files = union(files, read(call, text(withAsciiDecoded(path))));
    else if (!place.startsWith("data:")) hosts = union(hosts, run.recorder.connect(place, span));
    // It may be a `file:` URL.
    if (place.startsWith(UNKNOWN)) call.doubt(["reads"]);
  }
  run.recorder.flow(sentSources(call, [address, ...sent]), hosts);
  return unknown(union(files, hosts), sinksTo(call, hosts), type);
}

export const hostAndPort = (call: Call, host: Value, port: Value | undefined): Value =>
  forTexts(call, [present(host), port ?? NOTHING], ([name = "", number = ""], sources) => {
    const bracketed = /:.*:/.test(name) && !name.startsWith("[") ? `[${name}]` : name;
    return text(/^\d+$/.test(number) ? `${bracketed}:${number}` : bracketed, sources);
  });

export interface Child {
  /** Shell text, or a list of words. */
  line: Value;
  isShell: boolean;
  folder?: Value | undefined;
  environment?: Value | undefined;
  input?: Value | undefined;
  outputs?: (Value | undefined)[];
}

const MAX_LINES = 64;

function linesOf(call: Call, one: Single, isShell: boolean): (Data | Word[])[] {
  if (one.kind !== "list")
    return [isShell ? textOf(call, one) : [{ ...textOf(call, one), spread: one.kind !== "text" }]];
  const { items, rest } = sequenceOf(call.run, one);
  let lines: Word[][] = [[]];
  const wordsOf = (value: Value): Word[] => optionsOf(present(value)).map((option) => textOf(call, option));
  for (const item of items) {
    const words = wordsOf(item);
    const fewer = lines.length * words.length > MAX_LINES ? [dataOf(call, either([item, unknown()]))] : words;
    call.run.state.spend((lines.length * fewer.length * (lines[0] as Word[]).length) / 16);
    lines = lines.flatMap((line) => fewer.map((word) => [...line, word]));
  }
  // Further words count all together, and as none.
  const further = rest ? wordsOf(rest).map((word) => ({ ...word, spread: true })) : [];
  if (further.length > 1 && items.length < 2) further.unshift({ ...UNKNOWN_DATA, spread: true });
  if (further.length > 0)
    lines = lines.flatMap((line) => (line.length > 0 ? [line, [...line, ...further]] : [further]));
  return isShell ? lines.map((line) => [{ text: "sh", sources: [] }, { text: "-c", sources: [] }, ...line]) : lines;
}

function variablesOf(call: Call, environment: Single): Map<string, Data> {
  const variables = new Map<string, Data>();
  if (environment.kind !== "table" || environment.rest) call.doubt();
  for (const [name, value] of environment.kind === "table" ? environment.fields : [])
    variables.set(name, dataOf(call, value));
  return variables;
}

/** Hands a command to the shell's analyser. Returns the child, whose input can still be fed. */
export function launch(call: Call, how: Child): Unknown {
  const { run, span } = call;
  run.effects++;
  const folders = optionsOf(how.folder ?? NOTHING).flatMap((one) =>
    optionsOf(one === NOTHING ? workingFolder(call) : absolute(call, [one])),
  );
  const environments = optionsOf(how.environment ?? NOTHING).map((one) => (one === NOTHING ? run.environment : one));
  const lines = optionsOf(present(how.line)).flatMap((one) =>
    one === NOTHING && run.isEarly ? [] : linesOf(call, one, how.isShell),
  );
  const start = (input: Data | undefined): Sources => {
    let sources: Sources = [];
    for (const environment of environments) {
      const variables = variablesOf(call, environment);
      const clearsVariables = environment.kind !== "table" || environment.role !== "environment";
      for (const folder of folders.map((one) => textOf(call, one).text)) {
        for (const line of lines) {
          run.state.spend(STEPS_PER_COMMAND);
          sources = union(sources, run.recorder.run({ line, folder, variables, clearsVariables, input }, span));
        }
      }
    }
    const outputs = (how.outputs ?? []).flatMap((output) => optionsOf(output ?? NOTHING));
    for (const one of outputs)
      if (one.kind === "unknown") for (const sink of one.sinks) sink.put({ text: UNKNOWN, sources });
    // Unless it is captured, a child's output is the code's own.
    run.recorder.print({ text: UNKNOWN, sources });
    return sources;
  };
  const child = unknown(start(how.input && dataOf(call, how.input)));
  const put = (data: Data): void => {
    child.sources = union(child.sources, start(data));
  };
  child.sinks = [{ key: `child ${span}`, put }];
  return child;
}

/** `eval` and its kin. Known text is followed, in the outermost scope. */
export function runCode(call: Call, code: Value): Value {
  const { run, span } = call;
  run.effects++;
  run.recorder.flowAsCode(sourcesOf(call, [code]));
  // The text may use or change the local names of its caller, which are not passed on.
  run.recorder.doubt(code.kind === "text" && isKnown(code.text) ? "inline-code" : "dynamic-code", EFFECT_FIELDS, span);
  return run.each(code, (one) => {
    if (one.kind !== "text" || !isKnown(one.text) || run.holder) return unknown(sourcesOf(call, [one]));
    run.state.spend(one.text.length);
    try {
      const tree = run.dialect.parse(one.text);
      run.holder = span;
      return either([run.interpreter.evaluate(run, tree, new Scope(run.top, [])), unknown()]);
    } catch (error) {
      if (error instanceof SyntaxError) return unknown();
      throw error;
    } finally {
      run.holder = undefined;
    }
  });
}

const OPENS_FILES = /\b(?:attach|vacuum\s+into|load_extension)\b/i;

export function query(call: Call, value: Value): void {
  call.run.effects++;
  for (const one of optionsOf(present(value))) {
    const sql = textOf(call, one).text;
    if (OPENS_FILES.test(sql) || sql.trimStart().startsWith(UNKNOWN)) call.doubt();
    call.run.recorder.query(sql, call.span);
  }
}
