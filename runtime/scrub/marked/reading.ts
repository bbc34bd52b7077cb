// Runs the analyser over a text, and notes what arrives at marked places.
import type { Invocation } from "../../../grammar/effects/calls/invocation.js";
import { inspectIn } from "../../../grammar/effects/inspect.js";
import { isKnown, UNKNOWN, withoutGlobs } from "../../../grammar/effects/marks.js";
import { baseName, PLACEHOLDER_CWD, PLACEHOLDER_HOME } from "../../../grammar/effects/paths.js";
import { contentKey } from "../../../grammar/effects/record/contents.js";
import { absolutePath } from "../../../grammar/effects/record/files.js";
import { endpointsOf } from "../../../grammar/effects/record/streams.js";
import { STDIN } from "../../../grammar/effects/state/descriptors.js";
import { type Arg, Setting, type Shell } from "../../../grammar/effects/state/shell.js";
import type { Values } from "../../../grammar/effects/state/value.js";
import { variableKey } from "../../../grammar/effects/state/variables.js";
import { COMMON_MARKS } from "../../../grammar/programs/secret-marks/index.js";
import { isReference } from "../../../grammar/secret-names.js";
import { holdsSecrets, secretsOfFile } from "../files.js";
import { shownSecrets } from "../finders.js";
import { joinRanges, redact } from "../source.js";
import { secretsOfWords } from "../values.js";
import { MarkedCall, secretPart } from "./call.js";
import type { Marks } from "./marks.js";

export interface Reading {
  secrets: Set<string>;
  /** What the text does: its programs, files and hosts. */
  effects: string;
  /** The other words that a rule or a judge may care about, less those at marked places. */
  words: string;
}

const TELLING_ROLES: ReadonlySet<string> = new Set(["word", "query", "code", "guess", "sed", "awk"]);
/** Their output is their input, trimmed or encoded. */
const FILTERS: ReadonlySet<string> = new Set([
  "base64",
  "tr",
  "head",
  "tail",
  "cut",
  "sed",
  "xxd",
  "jq",
  "yes",
  "xargs",
]);
const MOST_FILES = 32;

/** Every text that a descriptor may hold. Unlike `input`, it makes no choice that the analysis would follow. */
const inputsOf = (shell: Shell, descriptor = STDIN): string[] =>
  endpointsOf(shell, descriptor).flatMap(({ key, content }) =>
    key === undefined ? (content?.text ?? []) : shell.store.get(key).map(({ text }) => text),
  );

/** The same for a file, whose name may follow `NAME=`, `@` or `file:`. */
function contentsOf(shell: Shell, word: string): string[] {
  const path = word.replace(/^(?:[\w.-]*=)?(?:@|fileb?:(?:\/\/)?)?/, "");
  const descriptor = path === "-" || path === "/dev/stdin" ? STDIN : /^\/dev\/fd\/(\d+)$/.exec(path)?.[1];
  if (descriptor !== undefined) return inputsOf(shell, descriptor);
  return shell.store.get(contentKey(shell, absolutePath(shell, path))).map(({ text }) => text);
}

class Watcher {
  readonly secrets = new Set<string>();
  readonly words: string[] = [];
  private shell: Shell | undefined;
  /** What the calls just before were given, if they only filter it. */
  private filtered: string[] = [];
  private readonly files = new Map<string, Values | undefined>();
  private readonly variables = new Map<string, Values>();
  private written: Iterator<string> | undefined;
  private writtenSeen = 0;

  constructor(
    private readonly marks: Marks,
    private readonly followsNames: boolean,
  ) {}

  see(call: Invocation): void {
    this.shell = call.shell;
    this.readFiles();
    const marked = this.applyMarks(call);
    const named = this.followsNames ? this.findNamed(call) : undefined;
    for (const { arg, uses } of call.args.placed) {
      const word = arg.whole ?? arg;
      if (!marked.has(word) && uses.some(({ as }) => TELLING_ROLES.has(as))) {
        this.words.push(named?.get(word) ?? arg.text);
      }
    }
    for (const { model, names } of call.args.flags) if (model) this.words.push(names[0] ?? "");
    for (const { name } of call.args.models) this.words.push(name);
    if (!FILTERS.has(call.by)) this.filtered = [];
    else if (call.by === "yes") this.filtered = call.args.operands.map(({ text }) => text);
    else this.filtered = [...this.filtered.slice(-4), ...inputsOf(call.shell)];
  }

  private applyMarks(call: Invocation): Set<Arg> {
    const marked = new Set<Arg>();
    const marks = this.marks.of(baseName(call.name.text)) ?? this.marks.of(call.by) ?? [];
    if (marks.length === 0 && call.args.flags.length === 0) return marked;
    const words = new MarkedCall(call);
    for (const mark of [...marks, ...COMMON_MARKS]) {
      const picked = words.picked(mark);
      if (!picked) continue;
      for (const [word, text] of picked) {
        const secret = secretPart(mark, text);
        if (secret !== undefined) marked.add(word);
        this.add(secret);
      }
      const files = words.flagValues({ flags: mark.files }).flatMap(([, word]) => contentsOf(call.shell, word));
      for (const input of mark.stdin ? [...files, ...inputsOf(call.shell)] : files) {
        for (const line of input.split("\n")) this.add(secretPart(mark, line));
      }
    }
    return marked;
  }

  /** Finds secrets by name in the call as it is expanded. Gives each word that has one, without it. */
  private findNamed({ shell, words }: Invocation): Map<Arg, string> {
    const values: string[] = [];
    for (const name of shell.exported) {
      const held = shell.store.get(variableKey(name));
      if (this.variables.get(name) !== held) for (const { text } of held) values.push(`${name}='${text}'`);
      this.variables.set(name, held);
    }
    for (const text of [...values, ...inputsOf(shell)]) {
      for (const range of shownSecrets(text)) this.add(text.slice(...range));
    }
    const scrubbed = new Map<Arg, string>();
    const texts = words.map(({ text }) => text);
    for (const [at, ranges] of secretsOfWords("", texts, shownSecrets).entries()) {
      const word = words[at] as Arg;
      const all = joinRanges([...ranges, ...shownSecrets(word.text)]);
      for (const range of all) this.add(word.text.slice(...range));
      if (all.length > 0) scrubbed.set(word, redact(word.text, all));
    }
    return scrubbed;
  }

  private add(secret = ""): void {
    for (const text of isKnown(secret) ? [secret] : [secret, ...this.filtered]) {
      for (const piece of withoutGlobs(text).split(UNKNOWN)) {
        for (const line of piece.split("\n")) if (!isReference(line.trim())) this.secrets.add(line.trim());
      }
    }
  }

  /** Looked at before each call, since a file may be removed again. */
  readFiles(): void {
    const { shell } = this;
    if (!shell || shell.written.size === 0) return;
    this.written ??= shell.written.values();
    for (; this.writtenSeen < shell.written.size; this.writtenSeen++) {
      const path: string = this.written.next().value;
      if (holdsSecrets(path)) this.files.set(path, undefined);
    }
    for (const [path, seen] of this.files) {
      const contents = shell.store.get(path);
      if (contents === seen) continue;
      if (this.files.size > MOST_FILES) this.files.delete(path);
      else this.files.set(path, contents);
      for (const { text } of contents) for (const range of secretsOfFile(path, text)) this.add(text.slice(...range));
    }
  }
}

export function read(text: string, marks: Marks, followsNames: boolean): Reading {
  const watcher = new Watcher(marks, followsNames);
  const setting = new Setting(PLACEHOLDER_CWD, PLACEHOLDER_HOME, marks.programs, {});
  setting.watch = (call) => watcher.see(call);
  const { effects, doubts } = inspectIn(setting, text);
  watcher.readFiles();
  const lists = [
    effects.exec.map(({ program }) => program),
    effects.reads.map(({ path }) => path),
    effects.writes.map(({ op, path }) => `${op} ${path}`),
    effects.net_dst.map(({ host, port }) => `${host}:${port}`),
    doubts.filter(({ reason }) => reason === "syntax").map(({ reason }) => reason),
  ];
  // A secret that is replaced may make two calls alike, which are then listed once.
  const unique = (list: string[]): string => [...new Set(list)].join("\0");
  return { secrets: watcher.secrets, effects: lists.map(unique).join("\n"), words: unique(watcher.words) };
}
