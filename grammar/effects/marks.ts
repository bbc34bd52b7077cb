// Values are plain strings in which Unicode noncharacters stand for what text cannot say,
// so joining, cutting and matching need no second representation.
import { contains } from "../text.js";

/** Any text, or none. */
export const UNKNOWN = "\uFDD0";
/** Live glob characters, as opposed to quoted ones. */
export const STAR = "\uFDD1";
export const QUESTION = "\uFDD2";
export const BRACKET = "\uFDD3";

/** A number that differs from run to run. As a glob it names files without raising doubt. */
export const SOME_NUMBER = `${BRACKET}0-9-]${STAR}`;

const ANY_MARK = /[\uFDD0-\uFDD3]/g;
const SOME_MARK = /[\uFDD0-\uFDD3]/;
const GLOB_MARK = /[\uFDD1-\uFDD3]/;
const GLOB_MARKS = /[\uFDD1-\uFDD3]/g;
const NAMED_CLASS = /\uFDD3[^\]\uFDD3]{0,64}(?:\uFDD3:\w+:\][^\]\uFDD3]{0,64})+\]/g;
const SHOWN: Record<string, string> = { [UNKNOWN]: "*", [STAR]: "*", [QUESTION]: "?", [BRACKET]: "[" };
export const LIVE: Record<string, string> = { "*": STAR, "?": QUESTION, "[": BRACKET };

const shown = (mark: string): string => SHOWN[mark] ?? mark;

export const isKnown = (text: string): boolean => !contains(text, UNKNOWN);
export const isGlob = (text: string): boolean => GLOB_MARK.test(text);
/** It stands for one string only. */
export const isExact = (text: string): boolean => !SOME_MARK.test(text);

/** The text with a digit for each number that is not known. */
export const withSomeDigit = (text: string): string =>
  contains(text, BRACKET) ? text.replaceAll(SOME_NUMBER, "1") : text;

/** Some part of it may be any text at all, or any file's name. */
export const isOpenEnded = (text: string): boolean =>
  !isExact(text) && (text.includes(UNKNOWN) || withSomeDigit(text).includes(STAR));

/** The text for people: no marks are left. */
export const display = (text: string): string => (isExact(text) ? text : text.replace(ANY_MARK, shown));

/** Glob characters as they were typed; unknown parts stay marked. */
export const withoutGlobs = (text: string): string => (isGlob(text) ? text.replace(GLOB_MARKS, shown) : text);

/** Makes the glob characters of unquoted text live. A `[` that nothing closes is plain. */
export function withLiveGlobs(text: string): string {
  if (!/[*?[]/.test(text)) return text;
  const lastClose = text.lastIndexOf("]");
  return text.replace(/[*?[]/g, (char, at: number) =>
    char === "[" && at + 1 >= lastClose ? char : (LIVE[char] ?? char),
  );
}

/** The pattern of a `glob` effect, in which quoted glob characters are bracketed and a named class is `?`. */
export const asGlobPattern = (text: string): string =>
  display(text.replace(NAMED_CLASS, QUESTION).replace(/[*?[]/g, "[$&]"));
