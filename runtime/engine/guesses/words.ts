// Cuts any text into words, with no grammar: this is what still works when the parser or a model does not.
import { UNKNOWN } from "../../../grammar/effects/marks.js";

export interface Word {
  text: string;
  /** Where it starts in the text that was cut; -1 if that text was rewritten first. */
  at: number;
  /** What joins it to the word before: `name=word`, `> word`, `< word`. */
  joiner: "" | "=" | ">" | "<";
  /** A lone `/` or `*` that stands as an operator would: `a / b`. */
  infix: boolean;
  shape: WordShape;
}

/** Most words are a name with nothing in it to decode: a file in the folder, a host or a program by just that name. */
export type WordShape = "name" | "dotted name" | "other";

export const wordAt = (text: string, at: number): Word => ({
  text,
  at,
  joiner: "",
  infix: false,
  shape: shapeOf(text),
});

/** The words between two operators or line ends. */
export type Phrase = Word[];

/** The same for phrases that say the same, wherever they stand. */
export function keyOf(phrase: Phrase): string {
  let key = "";
  for (const { text, joiner, infix } of phrase) key += `${joiner}${infix ? " " : ""}${text}\0`;
  return key;
}

const PLAIN = 0;
const CUT = 1;
const END = 2;

function kindsOf(cuts: string): Uint8Array {
  const kinds = new Uint8Array(128);
  for (const char of `\0\t\v\f\r <>()\`${cuts}`) kinds[char.charCodeAt(0)] = CUT;
  for (const char of ";&|\n") kinds[char.charCodeAt(0)] = END;
  return kinds;
}

const TYPED_KINDS = kindsOf("\"'[]{},=\\");
const SHELL_KINDS = kindsOf("");
const kindOf = (kinds: Uint8Array, code: number): number => (code < 128 ? (kinds[code] as number) : PLAIN);
const BRACED_NAME = /\$\{\w+\}/y;

class Phrases {
  readonly all: Phrase[] = [];
  private phrase: Phrase = [];
  joiner: Word["joiner"] = "";

  add(text: string, at: number, infix: boolean): void {
    if (this.phrase.length === 0) this.all.push(this.phrase);
    this.phrase.push({ text, at, joiner: this.joiner, infix, shape: shapeOf(text) });
    this.joiner = "";
  }

  /** Takes the operator or other separator `char`, which stands at `at`. */
  separate(char: string, text: string, at: number, ends: boolean): void {
    if (char === "<" || char === ">") this.joiner = char;
    else if (ends && (char === "\n" || !isPartOfRedirect(text, at))) this.end();
    else if (char === "(" || (this.joiner === "=" && char === " ")) this.joiner = "";
  }

  end(): void {
    if (this.phrase.length > 0) this.phrase = [];
    this.joiner = "";
  }
}

const isPartOfRedirect = (text: string, at: number): boolean =>
  (text[at] === "&" || text[at] === "|") && (text[at - 1] === ">" || text[at - 1] === "<" || text.startsWith("&>", at));

const INFIX = /(?<=[\w)\]"'] )[/*] [\w("']/y;

function isInfix(first: string, text: string, at: number): boolean {
  if (first !== "/" && first !== "*") return false;
  INFIX.lastIndex = at;
  return INFIX.test(text);
}

/** The `2` of `2>` is no word. */
const isDescriptor = (word: string, text: string, end: number): boolean =>
  word.length === 1 && word >= "0" && word <= "9" && (text[end] === ">" || text[end] === "<");

function shapeOf(word: string): WordShape {
  if (/^[a-z_][\w-]*$/i.test(word)) return "name";
  return /^[a-z_][\w.-]*[\w-]$/i.test(word) ? "dotted name" : "other";
}

const REGEX_CLASS = /\\[sdwrn][*?]/gi;

/** `\s*` is no glob for names that begin with s. The text keeps its length. */
export const withoutRegexClasses = (text: string): string => text.replace(REGEX_CLASS, "   ");

/** Cuts at spaces, quotes, brackets, commas, `=` and operators, inside quotes too: code may hand a string to a shell. */
export function cutAsTyped(text: string, located = true): Phrase[] {
  const phrases = new Phrases();
  const { length } = text;
  let listIsOpen = false;
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at);
    const kind = kindOf(TYPED_KINDS, code);
    const char = String.fromCharCode(code);
    if (kind === PLAIN) {
      const end = endOfWord(text, at, length);
      const word = text.slice(at, end);
      if (!isDescriptor(word, text, end) && !(char === "/" && continuesQuoted(text, at)))
        phrases.add(word, located ? at : -1, isInfix(char, text, at));
      listIsOpen = false;
      at = end - 1;
    } else if (char === "\\") {
      const escaped = text[at + 1];
      if (escaped === "n") phrases.end();
      if (escaped === "n" || escaped === "r" || escaped === "t" || escaped === "\n") at++;
    } else if (char === "=") phrases.joiner = text[at - 1] === " " ? "" : "=";
    else {
      if (char === "," || char === "[" || char === "(") listIsOpen = true;
      phrases.separate(char, text, at, kind === END && !(char === "\n" && listIsOpen));
    }
  }
  return phrases.all;
}

const DOLLAR = 0x24;

function endOfWord(text: string, start: number, length: number): number {
  for (let at = start; at < length; at++) {
    const code = text.charCodeAt(at);
    if (kindOf(TYPED_KINDS, code) !== PLAIN) return at;
    if (code !== DOLLAR) continue;
    BRACED_NAME.lastIndex = at;
    if (BRACED_NAME.test(text)) at = BRACED_NAME.lastIndex - 1;
  }
  return length;
}

/** The `/*` of `"build"/*` is not the root's. The dequoted reading has that word whole. */
function continuesQuoted(text: string, at: number): boolean {
  const quote = text[at - 1];
  if (quote !== '"' && quote !== "'") return false;
  let before = at - 2;
  while (before >= 0 && (!TYPED_KINDS[text.charCodeAt(before)] || /[{}]/.test(text.charAt(before)))) before--;
  return before < at - 2 && text[before] === quote;
}

const NUMBERED_CHARACTER = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([0-3][0-7]{2}))/gi;
const QUOTING = /\\\r?\n|["'] ?\+ ?["']|\$'|["'\\]/g;

/** Without quotes and escapes at any depth, so that `g"i"t`, `\x2eenv` and `'.e' + 'nv'` come together. */
export function dequoted(text: string): string {
  return text.replace(NUMBERED_CHARACTER, numbered).replace(QUOTING, "");
}

const numbered = (_: string, byte?: string, unit?: string, octal?: string): string =>
  String.fromCharCode(Number.parseInt(byte ?? unit ?? octal ?? "", octal ? 8 : 16));

/** Cuts as a shell would: a quoted string is one word, whatever spaces, brackets and operators it holds. */
export function cutAsShell(text: string): Phrase[] {
  const phrases = new Phrases();
  const { length } = text;
  for (let at = 0; at < length; ) {
    const code = text.charCodeAt(at);
    const kind = kindOf(SHELL_KINDS, code);
    const char = String.fromCharCode(code);
    if (kind !== PLAIN) phrases.separate(char, text, at++, kind === END);
    else {
      const { word, end } = readShellWord(text, at, length);
      if (word !== "" && !isDescriptor(word, text, end)) phrases.add(word, -1, isInfix(char, text, at));
      at = end;
    }
  }
  return phrases.all;
}

function readShellWord(text: string, start: number, length: number): { word: string; end: number } {
  let word = "";
  let quote = "";
  let from = start;
  let at = start;
  for (; at < length; at++) {
    const code = text.charCodeAt(at);
    if (quote === "" && kindOf(SHELL_KINDS, code) !== PLAIN) break;
    const char = String.fromCharCode(code);
    if (char !== '"' && char !== "'" && char !== "\\") continue;
    const escapes = char === "\\" && quote !== "'";
    if (!escapes && quote !== "" && char !== quote) continue;
    word += text.slice(from, at);
    from = at + 1;
    if (!escapes) quote = quote === "" ? char : "";
    else if (text[++at] === "\n") from++;
  }
  return { word: word + text.slice(from, at), end: at };
}

const QUOTED_PATH = /["']((?:[~.]?\/|\$\{?HOME)[^"'\n]*)(?=["'])/g;
const AUTHORITY = /:\/\/[^\s/"'`<>|()\\]+/g;

/** What the other readings break apart inside code: quoted paths with spaces, and URLs with brackets or commas. */
export function unbrokenWords(text: string): Phrase[] {
  const phrases: Phrase[] = [];
  for (const { 1: path = "", index } of text.matchAll(QUOTED_PATH)) {
    if (/[ ,=()[\]]/.test(path)) phrases.push([wordAt(path.replace(/\\$/, ""), index + 1)]);
  }
  for (const match of text.matchAll(AUTHORITY)) {
    const scheme = /[a-z][a-z\d+]*$/i.exec(text.slice(Math.max(0, match.index - 16), match.index))?.[0] ?? "";
    if (/[[{].|[,=;&].*@/.test(match[0].slice(0, 1024))) {
      phrases.push([wordAt(scheme + match[0], match.index - scheme.length)]);
    }
  }
  return phrases;
}

const VARIABLE = /\$(?:\{(\w+)\}|([a-z_]\w*|[\d@]))/gi;

/** `$HOME` and `$PWD` as `~` and `.`, and each variable that the command does not set as unknown. */
export function withVariablesMarked(word: string, assigned: ReadonlySet<string>): string {
  if (!word.includes("$")) return word;
  return word.replace(VARIABLE, (typed, braced: string | undefined, plain: string | undefined, at: number) => {
    const name = braced ?? plain ?? "";
    if (at === 0 && name === "HOME") return "~";
    if (at === 0 && name === "PWD") return ".";
    return assigned.has(name) ? typed : UNKNOWN;
  });
}
