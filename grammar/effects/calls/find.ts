// Reads find's expression far enough to say which files each action gets.

import { MAX_NESTING } from "../../limits.js";
import { isExact, isKnown, QUESTION, STAR, UNKNOWN, withLiveGlobs, withoutGlobs } from "../marks.js";
import { baseName, isSpelledAsFolder } from "../paths.js";
import { matchesPattern } from "../pattern.js";
import { absolutePath, touchFile } from "../record/files.js";
import { hide } from "../record/inert.js";
import { isRedirected, output } from "../record/streams.js";
import { LimitReached } from "../state/budget.js";
import { STDOUT } from "../state/descriptors.js";
import { type Arg, argOf, withText } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { setDirectory } from "../state/variables.js";
import { choose } from "../state/worlds.js";
import { outputSources, readFile, writeFile } from "./files.js";
import * as words from "./find-words.js";
import type { Invocation } from "./invocation.js";

/** Patterns for the end of a path, one of which each file that gets this far matches. Undefined lets all through. */
type Filter = readonly string[] | undefined;

const isOr = (word: string | undefined): boolean => word === "-o" || word === "-or" || word === ",";

const ANY_DEPTH = STAR + STAR;
const NOT_A_ROOT = /^(?:-.|[(!]$)/;

const eitherCase = (pattern: string): string =>
  /\uFDD3/.test(pattern)
    ? STAR
    : pattern.replace(/[a-z]/gi, (letter) => withLiveGlobs(`[${letter.toLowerCase()}${letter.toUpperCase()}]`));

/** In `-path`, a `*` also crosses slashes, so only what follows the last one is sure. */
function endOfPath(pattern: string): string {
  const inside = /\/([^/\uFDD0-\uFDD3]+)\/\uFDD1$/.exec(pattern)?.[1];
  if (inside !== undefined) return `${inside}/${ANY_DEPTH}`;
  return baseName(pattern).replace(/^.*[\uFDD1-\uFDD3](?:.*\])?/s, STAR);
}

function withPath(word: Arg, path: string, spread: boolean): Arg {
  const filled = withText(word, word.text === "{}" ? path : word.text.split("{}").join(path));
  filled.spread = spread;
  return filled;
}

class Search {
  private at = 1;
  private roots: Arg[] = [];
  private acts = false;
  private nesting = 0;
  private readonly maxDepth: string | undefined;

  constructor(private readonly call: Invocation) {
    const depthAt = call.words.findLastIndex(({ text }) => text === "-maxdepth");
    const runsAt = call.words.findIndex(({ text }) => words.RUNS_COMMAND.has(text));
    this.maxDepth = depthAt < 0 || (runsAt >= 0 && runsAt < depthAt) ? undefined : call.words[depthAt + 1]?.text;
  }

  run(): void {
    const { call } = this;
    // One unquoted value may hold any actions.
    for (const word of call.words) if (word.spread && !isKnown(word.text)) call.doubt(word, "unresolved-word");
    while (words.LEADING_OPTION.test(this.peek() ?? "") || this.peek() === "--") this.at++;
    if (this.peek() === "-D") this.at += 2;
    if (this.peek() === "-f") this.at++;
    while (this.peek() !== undefined && !NOT_A_ROOT.test(this.peek() ?? "")) this.roots.push(this.next());
    const last = this.roots.at(-1);
    // The expression may begin a word early, with `-delete` or `-fprint`.
    if (last?.text === UNKNOWN) call.doubt(last, "unresolved-word", ["writes"]);
    if (this.roots.length === 0) this.roots = [call.madeUp(".")];
    let filter = this.alternatives(undefined);
    while (this.peek() !== undefined) {
      call.doubt(this.next(), "unknown-flag");
      filter = this.alternatives(undefined);
    }
    if (!this.acts) this.print(filter, "\n");
  }

  private peek(): string | undefined {
    const { words } = this.call;
    return this.at < words.length ? (words[this.at] as Arg).text : undefined;
  }

  private has(test: string, value?: string): boolean {
    return this.call.words.some(({ text }, at, all) => text === test && (!value || all[at + 1]?.text === value));
  }

  private next(): Arg {
    return this.call.words[this.at++] ?? this.call.madeUp("");
  }

  private alternatives(given: Filter): Filter {
    if (++this.nesting > MAX_NESTING) throw new LimitReached(`more than ${MAX_NESTING} levels of nesting`);
    let filter = this.sequence(given);
    while (isOr(this.peek())) {
      this.at++;
      const other = this.sequence(given);
      filter = filter && other && filter.length < 64 ? [...new Set([...filter, ...other])] : undefined;
    }
    this.nesting--;
    return filter;
  }

  private sequence(given: Filter): Filter {
    let filter = given;
    let negated = false;
    while (this.peek() !== undefined && this.peek() !== ")" && !isOr(this.peek())) {
      const word = this.next();
      if (word.text === "!" || word.text === "-not") negated = !negated;
      else if (word.text !== "-a" && word.text !== "-and") {
        const narrowed = this.primary(word, filter);
        if (!negated) filter = narrowed;
        negated = false;
      }
    }
    return filter;
  }

  private primary(word: Arg, filter: Filter): Filter {
    const { call } = this;
    const { text } = word;
    if (text === "(") {
      const inner = this.alternatives(filter);
      this.at++;
      return inner;
    }
    if (words.NAME_TESTS.has(text) || words.PATH_TESTS.has(text)) return this.narrowed(text, filter);
    // An empty folder has nothing beneath it, so deleting it is no tree delete.
    if (text === "-empty") return filter ?? [QUESTION + STAR];
    if (words.TESTS_WITH_VALUE.has(text) || words.COMPARES_TIMES.test(text)) this.at++;
    else if (text === "-depth" && /^[+-]?\d+$/.test(this.peek() ?? "")) this.at++;
    else if (text === "-files0-from") this.roots = [call.madeUp(UNKNOWN, readFile(call, this.next()).sources)];
    else if (!words.TESTS_WITHOUT_VALUE.has(text)) this.act(word, filter);
    return filter;
  }

  private narrowed(test: string, filter: Filter): Filter {
    const arg = this.next();
    hide(this.call.shell.frame.origin, arg, arg.text);
    const live = withLiveGlobs(withoutGlobs(arg.text)).replace(/\uFDD1{2,}/g, STAR);
    const pattern = words.NAME_TESTS.has(test) ? live : endOfPath(live);
    if (pattern === STAR || pattern.includes("\\")) return filter;
    if (filter?.every((known) => isKnown(known) && known !== QUESTION + STAR)) return filter;
    // Rules spell a name plainly, so that form stands beside the one that covers every case.
    return test.startsWith("-i") ? [pattern, eitherCase(pattern)] : [pattern];
  }

  private found(filter: Filter): Arg[] {
    const found: Arg[] = [];
    for (const root of this.roots) {
      for (const text of this.foundIn(root.text, filter)) found.push(argOf(text, root.sources, root.span));
    }
    return found;
  }

  private foundIn(root: string, filter: Filter): string[] {
    if (this.maxDepth === "0") return [root];
    const depth = this.maxDepth === "1" ? "" : `${ANY_DEPTH}/`;
    const folder = root.endsWith("/") ? root.replace(/\/+$/, "") : root;
    const ends = filter?.map((pattern) => depth + pattern) ?? (depth ? [ANY_DEPTH] : [STAR, `.${STAR}`]);
    const paths = ends.map((end) => `${folder}/${end}`);
    const findsRoot = filter
      ? filter.some((pattern) => pattern !== QUESTION + STAR && matchesPattern(pattern, baseName(folder)))
      : this.listsRoot(root);
    return findsRoot ? [root, ...paths] : paths;
  }

  private listsRoot(root: string): boolean {
    const mayBeFile = !isSpelledAsFolder(root) && root !== this.call.shell.setting.home;
    return !this.has("-mindepth") && (mayBeFile || (this.maxDepth === "1" && !this.has("-type", "f")));
  }

  private print(filter: Filter, end: string | undefined): void {
    const { shell } = this.call;
    if (!isRedirected(shell, STDOUT)) return;
    const paths = this.found(filter).map(({ text }) => text);
    // A pattern already covers finding nothing. For a plain name, that case is a world of its own.
    const isWhole = end === undefined || !paths.some(isExact) || choose(shell, [true, false]);
    const printed = isWhole ? paths : paths.filter((path) => !isExact(path));
    const text = end === undefined ? UNKNOWN : printed.map((path) => path + end).join("");
    output(shell, { text, sources: outputSources(this.call) });
  }

  private act(word: Arg, filter: Filter): void {
    const { call } = this;
    const { text } = word;
    const taken = words.WRITES_FILE.get(text);
    this.acts = true;
    if (text === "-print" || text === "-print0") this.print(filter, text === "-print" ? "\n" : "\0");
    else if (text === "-ls" || text === "-printf") {
      if (text === "-printf") hide(call.shell.frame.origin, this.next());
      this.print(filter, undefined);
    } else if (text === "-delete") {
      for (const path of this.found(filter)) touchFile(call.shell, path, "delete", call.by);
    } else if (taken !== undefined) {
      writeFile(call, this.next());
      this.at += taken - 1;
    } else if (words.RUNS_COMMAND.has(text)) this.execute(filter, text.endsWith("dir"));
    else call.doubt(word, isKnown(text) ? "unknown-flag" : "unresolved-word");
  }

  private execute(filter: Filter, inFolder: boolean): void {
    const { shell } = this.call;
    const command: Arg[] = [];
    const ends = (): boolean => this.peek() === ";" || (this.peek() === "+" && command.at(-1)?.text === "{}");
    while (this.peek() !== undefined && !ends()) command.push(this.next());
    const isBatch = this.next().text === "+";
    for (const found of command.length > 0 ? this.found(filter) : []) {
      const path = inFolder ? absolutePath(shell, found.text) : found.text;
      const filled = command.map((word) => (word.text.includes("{}") ? withPath(word, path, isBatch) : word));
      inSubshell(shell, undefined, () => {
        if (inFolder) setDirectory(shell, path.endsWith(ANY_DEPTH) ? path : absolutePath(shell, `${path}/..`));
        shell.run.invoke(shell, filled, { external: true });
      });
    }
  }
}

export const runFind = (call: Invocation): void => new Search(call).run();
