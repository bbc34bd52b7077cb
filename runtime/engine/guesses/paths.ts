import { UNKNOWN, withGlobsBracketed } from "../../../grammar/effects/marks.js";
import { baseName, pathIn, resolvePath, withAsciiDecoded } from "../../../grammar/effects/paths.js";
import type { Span } from "../../../grammar/effects/types.js";
import { beginsWith } from "../../../grammar/text.js";
import { type GuessInput, isScript, spanOf, type WordGroup } from "./input.js";
import type { GuessLimit } from "./limit.js";
import { isOpCommand, opsSpelledIn } from "./op-words.js";
import type { Phrase, Word } from "./words.js";

export interface PathGuess {
  path: string;
  glob: boolean;
  typed: string;
  /** The redirect before the word, or the first word of its phrase. */
  by: string;
  span: Span | undefined;
}

/** The longest path that a system call takes. A longer word still gives its pieces, and counts if it can shrink. */
const PATH_MAX = 4096;
const STEPS_A_PATH = 4;
const CHARACTERS_A_STEP = 16;

const BARE = /^(?:\/|[~.]\/?|\*)$/;
/** `//`, `.*` and the like: a comment or regex far more often than a path. */
const PUNCTUATION = /^(?!\.\.(?:\/\.\.)*\/?$|[~.]?\/\*$)[/.*?+^$]+$/;
const RELATIVE_DOT_STAR = /^(?![~/]|\.\.?\/)(?:.*\/)?\.\*/;
const NO_FILE = /^\/dev\/(?:null|tty|zero|u?random|std(?:in|out|err)|fd\/\d+)$/;
/** Finds all that the four above find. */
const MAY_BE_NO_PATH = /^[/.*?+^$~]+$|^\/dev\/|\.\*/;
const STARTS_LIKE_PATH = /^(?:[/~.$\uFDD0]|file:)/i;
const VARIABLE = /\$(?:\{(\w+)\}|([a-z_]\w*|[\d@]))/gi;
const PREFIX = /^[@!+]+|^-[a-z]+@?(?=[/~.$])/i;
const MAY_HAVE_PARTS = /^[@!+]|^-[^/~.]*[/~.]|[:$\uFDD0]|\w\.$/;
const GLOB_CHARACTER = /[*?]|\[.+\]/;

/** Each word as a path, from each folder that the command may be in. */
export const guessPaths = (input: GuessInput, home: string, limit: GuessLimit): PathGuess[] =>
  new PathGuesser(input, home, limit).all();

/** It names one file in the folder, and has no other reading: most words, and most flags and numbers. */
const isOneName = ({ text, shape }: Word): boolean =>
  (shape !== "other" || /^[\w-]+$/.test(text)) && text.length <= PATH_MAX;

type Mention = Omit<PathGuess, "path" | "glob">;

class PathGuesser {
  private readonly guesses: PathGuess[] = [];
  /** What words other than plain names led to. Two of them may spell one path. */
  private reached: Set<string> | undefined = undefined;
  /** What is known of the phrase being read, worked out when a word first asks. */
  private phraseMayBeShell: boolean | undefined = undefined;
  private phraseHasOp: boolean | undefined = undefined;

  constructor(
    private readonly input: GuessInput,
    private readonly home: string,
    private readonly limit: GuessLimit,
  ) {}

  all(): PathGuess[] {
    const seenFrom = new Map<string, Set<string>>();
    for (const group of this.input.groups) {
      const { directories } = group;
      if (directories.length === 0) continue;
      const from = directories.length === 1 ? (directories[0] as string) : directories.join("\0");
      const seen = seenFrom.get(from) ?? new Set();
      seenFrom.set(from, seen);
      for (const phrase of group.phrases) this.readPhrase(phrase, group, seen);
    }
    return this.guesses;
  }

  private readPhrase(phrase: Phrase, group: WordGroup, seen: Set<string>): void {
    this.phraseMayBeShell = this.phraseHasOp = undefined;
    for (let at = 0; at < phrase.length; at++) {
      const word = phrase[at] as Word;
      const { text, joiner } = word;
      if (word.shape === "other" && isScript(text, group) && !STARTS_LIKE_PATH.test(text)) continue;
      if (seen.has(text) || (word.infix && this.isOperator(phrase, at))) continue;
      const by = joiner === ">" || joiner === "<" ? joiner : (phrase[0] as Word).text;
      const mention = { typed: text, by, span: spanOf(word, group) };
      if (isOneName(word)) {
        seen.add(text);
        for (const directory of group.directories) this.addName(directory, text, mention);
        continue;
      }
      const spellings = spellingsOf(text, this.input.assigned);
      const paths = spellings.filter((path) => this.isPath(path, group, phrase));
      // The same punctuation may count in a later phrase.
      if (paths.length === spellings.length) seen.add(text);
      for (const path of paths) this.addFromEachFolder(path, group, mention);
    }
  }

  /** `base / "old"` in code, unless the line may be a shell command that the code runs: `rm -r old / x`. */
  private isOperator(phrase: Phrase, at: number): boolean {
    this.phraseMayBeShell ??=
      !this.input.holdsCode || phrase.some(({ text }) => text.startsWith("$") || isOpCommand(baseName(text)));
    return !this.phraseMayBeShell && !phrase[at - 1]?.text.startsWith("-");
  }

  private isPath(path: string, group: WordGroup, phrase: Phrase): boolean {
    const { ops, quotesDotStar } = this.input;
    if (path === "" || (path.length > PATH_MAX && !/\/[/.]/.test(path))) return false;
    if (!MAY_BE_NO_PATH.test(path)) return true;
    if (NO_FILE.test(path)) return false;
    if (BARE.test(path)) return ops.length > 0;
    if (!PUNCTUATION.test(path) && !(quotesDotStar && RELATIVE_DOT_STAR.test(path))) return true;
    if (ops.length === 0 || group.whole) return ops.length > 0;
    this.phraseHasOp ??=
      phrase[0]?.text.startsWith("$") || opsSpelledIn(phrase.map(({ text }) => text).join(" ")).length > 0;
    return this.phraseHasOp;
  }

  private addFromEachFolder(path: string, { directories }: WordGroup, mention: Mention): void {
    const { home } = this;
    if (beginsWith(path, "/")) this.add("/", path, mention);
    else if (!beginsWith(path, "~") || !/^~(?:[\w/]|$)/.test(path))
      for (const directory of directories) this.add(directory, path, mention);
    else if (/^~\w/.test(path)) this.add(homeOf(path, home), afterUser(path), mention);
    else this.add(home, `.${path.slice(1)}`, mention);
    if (this.input.findsHome && /^\/?\.\w/.test(path)) this.add(home, `./${path}`, mention);
  }

  private spend(directory: string, path: string): void {
    this.limit.spend(STEPS_A_PATH + (directory.length + path.length) / CHARACTERS_A_STEP, "words and folders");
  }

  private addName(directory: string, name: string, { typed, by, span }: Mention): void {
    this.spend(directory, name);
    const path = pathIn(directory === "/" ? "" : directory, name);
    this.guesses.push({ path, glob: false, typed, by, span });
  }

  private add(directory: string, path: string, { typed, by, span }: Mention): void {
    this.spend(directory, path);
    const literal = resolvePath(directory, path);
    const glob = GLOB_CHARACTER.test(path);
    const folder = glob ? withGlobsBracketed(directory) : directory;
    const full = folder === directory ? literal : resolvePath(folder, path);
    if (this.isNew(full)) this.guesses.push({ path: full, glob, typed, by, span });
    if (glob && path.includes("[") && this.isNew(`\0${literal}`))
      this.guesses.push({ path: literal, glob: false, typed, by, span });
  }

  private isNew(key: string): boolean {
    this.reached ??= new Set();
    const { size } = this.reached;
    return this.reached.add(key).size > size;
  }
}

function homeOf(path: string, home: string): string {
  const user = /^~([^/]*)/.exec(path)?.[1] ?? "";
  if (home.endsWith(`/${user}`)) return home;
  return user === "root" ? "/root" : resolvePath(home, `../${user}`);
}

const afterUser = (path: string): string => path.replace(/^~[^/]*/, ".");

/** The word, and the paths that it may carry: `@file`, `-o/path`, `host:path`, `file:///path`. */
function spellingsOf(word: string, assigned: ReadonlySet<string>): string[] {
  if (!MAY_HAVE_PARTS.test(word)) return [word];
  const parts = [word];
  const prefix = PREFIX.exec(word);
  if (prefix) parts.push(word.slice(prefix[0].length));
  if (word.endsWith(".") && /\w/.test(word.charAt(word.length - 2))) parts.push(word.slice(0, -1));
  if (/^file:\//i.test(word)) parts.push(pathOfFileUrl(word));
  else if (word.includes(":") && !word.includes("://")) for (const part of word.split(":")) parts.push(part);
  const spellings: string[] = [];
  for (const part of parts.length === 1 ? parts : new Set(parts)) {
    for (const spelling of withUnknownsFilled(withVariablesMarked(part, assigned))) spellings.push(spelling);
  }
  return spellings;
}

export function pathOfFileUrl(url: string): string {
  const path = url.replace(/^file:(?:\/\/[^/]*)?/i, "").replace(/[?#].*/s, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return withAsciiDecoded(path);
  }
}

export function withVariablesMarked(word: string, assigned: ReadonlySet<string>): string {
  if (!word.includes("$")) return word;
  return word.replace(VARIABLE, (typed, braced: string | undefined, plain: string | undefined, at: number) => {
    const name = braced ?? plain ?? "";
    if (at === 0 && name === "HOME") return "~";
    if (at === 0 && name === "PWD") return ".";
    return assigned.has(name) ? typed : UNKNOWN;
  });
}

/** An unknown part is `*`, or empty. A word of which nothing is known is no guess. */
function withUnknownsFilled(word: string): string[] {
  if (!word.includes(UNKNOWN)) return [word];
  const known = word.replaceAll(UNKNOWN, "");
  return known === "" ? [] : [word.replace(/\*?\uFDD0[\uFDD0*]*/g, "*"), known];
}
