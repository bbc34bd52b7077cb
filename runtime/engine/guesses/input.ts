import type { Hint, Inspection } from "../../../grammar/effects/inspection.js";
import { isKnown, UNKNOWN } from "../../../grammar/effects/marks.js";
import type { Span } from "../../../grammar/effects/types.js";
import { beginsWith, contains, matchesOf } from "../../../grammar/text.js";
import { opsSpelledIn, TREE_OPS, type TreeOp } from "./op-words.js";
import { KnownPhrases } from "./phrases.js";
import { cutAsShell, cutAsTyped, dequoted, type Phrase, unbrokenWords, withoutRegexClasses, wordAt } from "./words.js";

/** Words to guess from, and what is known about them. */
export interface GuessInput {
  groups: WordGroup[];
  /** What a guessed write may be, besides `write`. */
  ops: TreeOp[];
  /** Variables that the command sets. The analyser has followed those, so their raw text is no unknown. */
  assigned: ReadonlySet<string>;
  /** The code looks the home folder up, so a dotfile's name may be joined to it. */
  findsHome: boolean;
  /** Some of it is code in another language, where `a / b` is a sum. */
  holdsCode: boolean;
  /** Each `.*` is inside quotes, where it is a regex far more often than a glob. */
  quotesDotStar: boolean;
}

export interface WordGroup {
  phrases: Phrase[];
  /** What its paths are relative to. */
  directories: readonly string[];
  /** For words that have no place of their own in the command. */
  span: Span | undefined;
  /** Each phrase is one whole argument, not a piece cut out of text. */
  whole: boolean;
  /** A word of several lines in it is a program's code, or a string inside that. */
  quotesCode: boolean;
}

const NOTHING: ReadonlySet<string> = new Set();
const ASSIGNMENT = /(?<![\w$-])(?:([a-z_]\w*)=|for +(\w+) +in\b)/gi;
const HOME_LOOKUP = /homedir\(|(?:Path|Dir)\.home|expanduser\(.~.\)|env(?:iron)?(?:\.get)?\W{1,3}HOME\b/i;
const SLASH_AFTER_EXPANSION = /(?:\$[\w@*]{1,99}|[})`])"?\//;
/** The contents of a folder whose name cannot be empty: `"${OUT:?}"/*`. */
const CHECKED_FOLDER = /"?\$\{\w+:\?[^{}\n]{0,200}\}"?\/"?\*?(?![^\s;&|)])/g;
const QUOTED = /'[^']*'|"[^"]*"/g;
const SEPARATOR = /[\s"'`()[\]{},=;&|<>\\]/;

/** The whole command in every reading, with the words that the analyser saw after expansion. */
export function wholeCommand(typed: string, inspection: Inspection, cwd: string): GuessInput {
  const directories = inspection.directories.length > 0 ? inspection.directories : [cwd];
  const command = withoutCheckedFolders(withoutRegexClasses(blanked(typed, inspection.sourced)));
  const plain = dequoted(command);
  const asTyped = cutAsTyped(command);
  const known = new KnownPhrases();
  const phrases = known.addNew(asTyped, []);
  known.addNew(unbrokenWords(command), phrases);
  if (plain !== command) known.addNew(cutAsTyped(plain, false), phrases);
  if (plain !== command || command.includes("[")) known.addNew(cutAsShell(command), phrases);

  const reasons = inspection.doubts.map(({ reason }) => reason);
  const isParsed = !reasons.includes("syntax");
  const quotesCode = isParsed && reasons.includes("inline-code");
  const groups: WordGroup[] = [{ phrases, directories, span: undefined, whole: false, quotesCode }];
  const joinsPaths = inspection.hints.some(startsWithUnknownFolder) && SLASH_AFTER_EXPANSION.test(command);
  for (const hint of inspection.hints) {
    const text = withoutMadeUpRoot(hint, command, joinsPaths);
    if (text === "") continue;
    const whole = wholeWord(text, hint, directories);
    groups.push(whole);
    if (!SEPARATOR.test(text)) continue;
    const isFromKnownFolder = whole.directories.every((folder) => directories.includes(folder));
    if (isFromKnownFolder && isTypedAsLines(text, command)) continue;
    const pieces = piecesOf(whole, text);
    if (isFromKnownFolder) pieces.phrases = pieces.phrases.filter((phrase) => !known.has(phrase));
    groups.push(pieces);
  }
  let spelled = plain === command ? command : `${command}\n${plain}`;
  if (/[$`{]/.test(command)) {
    const calls = inspection.effects.exec.map(({ argv }) => argv.join(" "));
    const expanded = [...new Set(calls)].join("\n");
    // Only as commands: `argv` shows an unknown part as `*`, which is no path.
    groups.push({
      phrases: known.addNew(cutAsTyped(expanded, false), []),
      directories: [],
      span: undefined,
      whole: false,
      quotesCode: false,
    });
    spelled += `\n${expanded}`;
  }
  const isUnnamed = inspection.calls.some(({ names }) => !names.every(isKnown) || names[0] === "*");
  return {
    groups,
    ops: isUnnamed || runsVariable(inspection, asTyped) ? [...TREE_OPS] : opsSpelledIn(spelled),
    assigned: isParsed ? assignedIn(command) : NOTHING,
    holdsCode: isParsed && (reasons.includes("inline-code") || reasons.includes("dynamic-code")),
    quotesDotStar: isParsed && quotesEachDotStar(command),
    findsHome: HOME_LOOKUP.test(command),
  };
}

/** As most here-documents are. Cutting the command has then given the same pieces. */
const isTypedAsLines = (text: string, command: string): boolean =>
  text.endsWith("\n") && contains(command, beginsWith(text, "\n") ? text : `\n${text}`);

const startsWithUnknownFolder = ({ text }: Hint): boolean => text.startsWith(`${UNKNOWN}/`);

/** `mv "$a" "$b"` writes `$b/$a`, and `find "$d" -delete` deletes `$d/**`: an empty `$b` or `$d` gives no root. */
function withoutMadeUpRoot(hint: Hint, command: string, joinsPaths: boolean): string {
  const { text, span } = hint;
  if (!startsWithUnknownFolder(hint) || command.slice(...span).includes("/")) return text;
  if (/^[/*\uFDD0]+$/.test(text)) return "";
  return joinsPaths ? text : `*${text.slice(1)}`;
}

export const quotesEachDotStar = (command: string): boolean =>
  command.includes(".*") && !command.replace(QUOTED, "").includes(".*");

const withoutCheckedFolders = (text: string): string =>
  contains(text, ":?") ? text.replace(CHECKED_FOLDER, (word) => " ".repeat(word.length)) : text;

function blanked(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) return text;
  const chars = text.split("");
  for (const [start, end] of spans) chars.fill(" ", start, end);
  return chars.join("");
}

/** Where nothing parsed, a variable that starts a phrase may be a program's name. */
function runsVariable({ doubts }: Inspection, phrases: Phrase[]): boolean {
  const start = doubts.find(({ reason }) => reason === "syntax")?.span[0];
  return start !== undefined && phrases.some(([first]) => first && first.at >= start && first.text.startsWith("$"));
}

/** The arguments of one opaque call. Only they can name an op: `rm -r dist && pytest .` deletes no `.`. */
export function argumentsOf(
  hints: Hint[],
  words: readonly string[],
  directories: readonly string[],
  quotesDotStar: boolean,
): GuessInput {
  const line = words.join(" ");
  const groups: WordGroup[] = [];
  for (const hint of hints) {
    const whole = wholeWord(hint.text, hint, directories);
    groups.push(whole);
    if (SEPARATOR.test(hint.text)) groups.push(piecesOf(whole, hint.text));
  }
  groups.push({
    phrases: cutAsTyped(line, false),
    directories: [],
    span: hints[0]?.span,
    whole: false,
    quotesCode: false,
  });
  return {
    groups,
    ops: opsSpelledIn(line),
    assigned: NOTHING,
    holdsCode: false,
    quotesDotStar,
    findsHome: false,
  };
}

/** Whole values, such as a tool's inputs. */
export function valuesOf(values: readonly string[], cwd: string, ops: TreeOp[]): GuessInput {
  const phrases = values.map((text): Phrase => [wordAt(text, -1)]);
  return {
    groups: [{ phrases, directories: [cwd], span: undefined, whole: true, quotesCode: false }],
    ops,
    assigned: NOTHING,
    holdsCode: false,
    quotesDotStar: false,
    findsHome: false,
  };
}

const wholeWord = (text: string, { span, directories, kind }: Hint, anywhere: readonly string[]): WordGroup => ({
  phrases: [[wordAt(text, -1)]],
  directories: directories.length > 0 ? directories : anywhere,
  span,
  whole: true,
  quotesCode: kind === "code",
});

const piecesOf = ({ directories, span }: WordGroup, text: string): WordGroup => ({
  phrases: cutAsTyped(withoutRegexClasses(text), false),
  directories,
  span,
  whole: false,
  quotesCode: false,
});

function assignedIn(command: string): ReadonlySet<string> {
  if (!command.includes("$")) return NOTHING;
  return new Set(matchesOf(ASSIGNMENT, command).map(([, name, loopName]) => name ?? loopName ?? ""));
}

/** A script is no file's or host's name, though it may hold one: its pieces are guesses of their own. */
export const isScript = (word: string, { quotesCode }: WordGroup): boolean => quotesCode && contains(word, "\n");

export const spanOf = (word: Phrase[number], group: WordGroup): Span | undefined =>
  word.at < 0 ? group.span : [word.at, word.at + word.text.length];
