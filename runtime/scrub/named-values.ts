import { isPlainValue, looksGenerated, looksRandom, NAME_HINTS, secrecyOf } from "../../grammar/secret-names.js";
import type { Range, Source } from "./source.js";

const HINT = new RegExp(NAME_HINTS, "gi");
const NAME_CHAR = /[\w.-]/;
const QUOTE = String.raw`\\?["']`;
/** What may stand between a name and its value. */
const SEPARATORS = [
  // A name and a value in two fields, of JSON, YAML or XML.
  String.raw`(?:${QUOTE})?,?\s{0,32}(?:${QUOTE})?value(?:${QUOTE})?(?:=|: ?)`,
  String.raw`(?:${QUOTE}\]?)?(?:[ \t]{0,16}=>[ \t]{0,8}(?=${QUOTE})|=(?![=~>])|[ \t]{1,16}:?=(?![=~>])[ \t]{0,8})`,
  String.raw`: [|>]-?\n {1,16}(?=\S+(?:\n|$))`,
  String.raw`(?:${QUOTE}\]?)? ?:[ \t]{0,16}`,
  `${QUOTE}, ?(?=${QUOTE})`,
  String.raw`>(?=[^<\s]+</)`,
  String.raw` (?:is:? | {0,7})(?![-#]|\d*[<>])`,
];
const SEPARATOR = new RegExp(`^(?:${SEPARATORS.join("|")})`);
/** Commands that take a name and then its value. */
const SETTER = /(?:\b(?:setx|setenv|ENV|set -[a-zA-Z]{1,3})|\bconfig(?: set| --\w+)?) (?:\S*:)?$/;
const SAMPLE_LENGTH = 200;

/** The values in `NAME=value`, `name: value`, `"name": "value"` and `--name value`, where the name says secret. */
export function* namedValues(source: Source): Iterable<Range> {
  const { text } = source;
  let runVariables: Set<string> | undefined;
  for (let from = 0; ; ) {
    HINT.lastIndex = from;
    const hint = HINT.exec(text);
    if (!hint) return;
    let start = hint.index;
    let end = start;
    while (start > from && NAME_CHAR.test(text.charAt(start - 1))) start--;
    while (NAME_CHAR.test(text.charAt(end))) end++;
    from = end;

    const name = text.slice(start, end);
    const value = secretAfter(source, name, end);
    if (!value) continue;
    runVariables ??= variablesThatRun(text);
    if (runVariables.has(name)) continue;
    yield value;
    from = value[1];
    if (/cookie$/i.test(name) && source.isQuoted(from)) yield* furtherCookies(source, from);
  }
}

function secretAfter(source: Source, name: string, end: number): Range | undefined {
  const { text } = source;
  const separator = SEPARATOR.exec(text.slice(end, end + SAMPLE_LENGTH))?.[0];
  const secrecy = separator && secrecyOf(name);
  if (!separator || !secrecy) return undefined;

  const range = source.valueAt(end + separator.length);
  const value = text.slice(range[0], Math.min(range[1], range[0] + SAMPLE_LENGTH));
  if (isPlainValue(value)) return undefined;
  const quoted = range[0] > end + separator.length;
  const next = text.charAt(range[1]);
  const isCode = !quoted && (next === "(" || /^(?:[[{]|(?:process|os|self|this)\.)/.test(value));
  if (isCode || (/authorization$/i.test(name) && next === " " && /^[a-z]+$/i.test(value))) return undefined;

  const isLoose = !/[:=>]/.test(separator) && !name.startsWith("-");
  const follows = text.slice(Math.max(0, end - name.length - SAMPLE_LENGTH), end - name.length);
  const surelyValue = isAssignment(name, separator, quoted, value, next) || (separator === " " && SETTER.test(follows));
  if (secrecy === "always" && surelyValue) return range;
  // In `grep token src/v2/lexer` the name is only a word beside another.
  return (isLoose ? secrecy === "always" && looksGenerated(value) : looksRandom(value)) ? range : undefined;
}

/** Tells `password: hunter2` from prose such as "fix token: handle expiry", and from `npm run token:refresh`. */
function isAssignment(name: string, separator: string, quoted: boolean, value: string, next: string): boolean {
  if (/[=>\n]|value/.test(separator)) return true;
  if (!separator.includes(":")) return name.startsWith("-") || /^aws_\w+$/.test(name);
  if (quoted || /^(?:x-|authorization$)/i.test(name)) return true;
  return /\s$/.test(separator) && ((next !== " " && name !== "pass") || /\d/.test(value));
}

function* furtherCookies(source: Source, start: number): Iterable<Range> {
  for (let at = start; ; ) {
    const name = /^; ?[\w.-]+=/.exec(source.text.slice(at, at + 80))?.[0];
    if (!name) return;
    const value = source.valueAt(at + name.length);
    yield value;
    at = value[1];
  }
}

/** In `TOKEN='rm -rf x'; eval "$TOKEN"` the value is a command, whatever its name says. */
function variablesThatRun(text: string): Set<string> {
  if (!text.includes("$")) return new Set();
  // A line of a here-document is no command.
  const lineStart = text.includes("<<") ? "" : String.raw`|(?<!\\)\n`;
  const run = new RegExp(String.raw`(?:; |&&|\| |\beval |sh -c ${lineStart}) {0,8}"?\$\{?(\w+)`, "g");
  return new Set(Array.from(text.matchAll(run), (match) => match[1] ?? ""));
}
