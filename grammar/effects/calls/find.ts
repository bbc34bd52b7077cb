// Reads find's expression far enough to say which files each action gets.
import { MAX_NESTING } from "../../limits.js";
import { isKnown, QUESTION, STAR, UNKNOWN, withLiveGlobs, withoutGlobs } from "../marks.js";
import { baseName } from "../paths.js";
import { matchesPattern } from "../pattern.js";
import { absolutePath, touchFile } from "../record/files.js";
import { hide } from "../record/inert.js";
import { output } from "../record/streams.js";
import { LimitReached } from "../state/budget.js";
import type { Field } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { setDirectory } from "../state/variables.js";
import { outputSources, readFile, writeFile } from "./files.js";
import * as words from "./find-words.js";
import type { Invocation } from "./invocation.js";

/** Patterns for the end of a path, one of which each file that gets this far matches. Undefined lets all through. */
type Filter = readonly string[] | undefined;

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

class Search {
  private at = 1;
  private roots: Field[] = [];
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
    while (words.LEADING_OPTION.test(this.peek() ?? "") || this.peek() === "--") this.at++;
    if (this.peek() === "-D") this.at += 2;
    if (this.peek() === "-f") this.at++;
    while (this.peek() !== undefined && !NOT_A_ROOT.test(this.peek() ?? "")) this.roots.push(this.next());
    if (this.roots.length === 0) this.roots = [call.field(".")];
    let filter = this.alternatives(undefined);
    while (this.peek() !== undefined) {
      call.doubt(this.next(), "unknown-flag");
      filter = this.alternatives(undefined);
    }
    if (!this.acts) this.print(filter, "\n");
  }

  private peek(): string | undefined {
    return this.call.words[this.at]?.text;
  }

  private has(test: string, value?: string): boolean {
    return this.call.words.some(({ text }, at, all) => text === test && (!value || all[at + 1]?.text === value));
  }

  private next(): Field {
    return this.call.words[this.at++] ?? this.call.field("");
  }

  private alternatives(given: Filter): Filter {
    if (++this.nesting > MAX_NESTING) throw new LimitReached(`more than ${MAX_NESTING} levels of nesting`);
    let filter = this.sequence(given);
    while (["-o", "-or", ","].includes(this.peek() ?? "")) {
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
    while (![undefined, ")", "-o", "-or", ","].includes(this.peek())) {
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

  private primary(word: Field, filter: Filter): Filter {
    const { call } = this;
    const { text } = word;
    if (text === "(") {
      const inner = this.alternatives(filter);
      this.at++;
      return inner;
    }
    if (words.NAME_TESTS.has(text) || words.PATH_TESTS.has(text)) return this.narrowed(text, filter);
    // What is empty holds nothing, so no tree is at stake.
    if (text === "-empty") return filter ?? [QUESTION + STAR];
    if (words.TESTS_WITH_VALUE.has(text) || words.COMPARES_TIMES.test(text)) this.at++;
    else if (text === "-depth" && /^[+-]?\d+$/.test(this.peek() ?? "")) this.at++;
    else if (text === "-files0-from") this.roots = [call.field(UNKNOWN, readFile(call, this.next()).sources)];
    else if (!words.TESTS_WITHOUT_VALUE.has(text)) this.act(word, filter);
    return filter;
  }

  private narrowed(test: string, filter: Filter): Filter {
    const field = this.next();
    hide(this.call.shell.frame.origin, field, field.text);
    const live = withLiveGlobs(withoutGlobs(field.text)).replace(/\uFDD1+/g, STAR);
    const pattern = words.NAME_TESTS.has(test) ? live : endOfPath(live);
    if (pattern === STAR || pattern.includes("\\")) return filter;
    if (filter?.every((known) => isKnown(known) && known !== QUESTION + STAR)) return filter;
    // Rules spell a name plainly, so that form stands beside the one that covers every case.
    return test.startsWith("-i") ? [pattern, eitherCase(pattern)] : [pattern];
  }

  private found(filter: Filter): Field[] {
    const depth = this.maxDepth === "1" ? "" : `${ANY_DEPTH}/`;
    return this.roots.flatMap((root) => {
      const folder = root.text.replace(/\/+$/, "");
      const matchesRoot = filter?.some(
        (pattern) => pattern !== QUESTION + STAR && matchesPattern(pattern, baseName(folder)),
      );
      // What is searched may itself be a file, unless it is spelled as a folder.
      const mayBeFile = !/(?:^|\/)\.{0,2}$/.test(root.text) && root.text !== this.call.shell.setting.home;
      const isFound = !this.has("-mindepth") && (mayBeFile || (this.maxDepth === "1" && !this.has("-type", "f")));
      const keepsRoot = matchesRoot || (!filter && isFound);
      const ends = filter?.map((pattern) => depth + pattern) ?? (depth ? [ANY_DEPTH] : [STAR, `.${STAR}`]);
      const paths =
        this.maxDepth === "0"
          ? [root.text]
          : [...(keepsRoot ? [root.text] : []), ...ends.map((end) => `${folder}/${end}`)];
      return paths.map((text) => ({ text, sources: root.sources, span: root.span }));
    });
  }

  private print(filter: Filter, end: string | undefined): void {
    const text =
      end === undefined
        ? UNKNOWN
        : this.found(filter)
            .map((path) => path.text + end)
            .join("");
    output(this.call.shell, { text, sources: outputSources(this.call) });
  }

  private act(word: Field, filter: Filter): void {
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
    const command: Field[] = [];
    const ends = (): boolean => this.peek() === ";" || (this.peek() === "+" && command.at(-1)?.text === "{}");
    while (this.peek() !== undefined && !ends()) command.push(this.next());
    const isBatch = this.next().text === "+";
    for (const found of command.length > 0 ? this.found(filter) : []) {
      const path = inFolder ? absolutePath(shell, found.text) : found.text;
      const filled = command.map((word) =>
        word.text.includes("{}") ? { ...word, text: word.text.replaceAll("{}", () => path), spread: isBatch } : word,
      );
      inSubshell(shell, undefined, () => {
        if (inFolder) setDirectory(shell, path.endsWith(ANY_DEPTH) ? path : absolutePath(shell, `${path}/..`));
        shell.run.invoke(shell, filled, { external: true });
      });
    }
  }
}

export const runFind = (call: Invocation): void => new Search(call).run();
