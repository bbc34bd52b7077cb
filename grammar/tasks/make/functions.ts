// The functions of Make that only turn text into text. Each takes as many arguments as it declares.
import { isExact, UNKNOWN } from "../../effects/marks.js";
import { filePart, folderPart, stemOf, substituted, wordsOf } from "./text.js";

type TextFunction = (...texts: string[]) => string;

const eachWord = (text: string, change: (word: string, at: number) => string): string =>
  wordsOf(text).map(change).filter(Boolean).join(" ");

const suffixOf = (word: string): string => /\.[^./]*$/.exec(word)?.[0] ?? "";

function filter(patterns: string, text: string, keeps: boolean): string {
  if (!isExact(patterns)) return text && UNKNOWN;
  const all = wordsOf(patterns);
  const [plain, wild] = [new Set(all), all.filter((pattern) => pattern.includes("%"))];
  const fits = (word: string): boolean => plain.has(word) || wild.some((each) => stemOf(each, word) !== undefined);
  return eachWord(text, (word) => (!isExact(word) ? UNKNOWN : fits(word) === keeps ? word : ""));
}

/** For a function that counts words, which an unknown part may hold any number of. */
const counting = (text: string, result: string | undefined): string => (isExact(text) ? (result ?? "") : UNKNOWN);

export const TEXT_FUNCTIONS = new Map<string, TextFunction>(
  Object.entries<TextFunction>({
    subst: (from, to, text) => (from === "" ? text + to : text.split(from).join(to)),
    patsubst: (from, to, text) => substituted(from.trim(), to.trim(), text),
    strip: (text) => wordsOf(text).join(" "),
    findstring: (part, text) => (text.includes(part) ? part : counting(part + text, "")),
    filter: (patterns, text) => filter(patterns, text, true),
    "filter-out": (patterns, text) => filter(patterns, text, false),
    sort: (text) => [...new Set(wordsOf(text))].sort().join(" "),
    word: (index, text) => counting(index + text, wordsOf(text)[Number(index) - 1]),
    wordlist: (from, to, text) =>
      counting(
        from + to + text,
        wordsOf(text)
          .slice(Number(from) - 1, Number(to))
          .join(" "),
      ),
    words: (text) => counting(text, String(wordsOf(text).length)),
    firstword: (text) => wordsOf(text)[0] ?? "",
    lastword: (text) => wordsOf(text).at(-1) ?? "",
    dir: (text) => eachWord(text, (word) => (isExact(filePart(word)) ? folderPart(word) || "./" : `${word}/`)),
    notdir: (text) => eachWord(text, filePart),
    suffix: (text) => eachWord(text, (word) => suffixOf(word) || counting(word, "")),
    basename: (text) => eachWord(text, (word) => word.slice(0, word.length - suffixOf(word).length)),
    addsuffix: (suffix, text) => eachWord(text, (word) => word + suffix.trim()),
    addprefix: (prefix, text) => eachWord(text, (word) => prefix.trimStart() + word),
    join: (first, second) => {
      const [left, right] = [wordsOf(first), wordsOf(second)];
      return (left.length > right.length ? left : right).map((_, at) => (left[at] ?? "") + (right[at] ?? "")).join(" ");
    },
    info: (_text) => "",
    warning: (_text) => "",
    // Make stops here. Going on only adds.
    error: (_text) => "",
  }),
);
