// Values are plain strings in which Unicode noncharacters stand for what text cannot say,
// so joining, cutting and matching need no second representation.

/** Any text, or none. */
export const UNKNOWN = "\uFDD0";
/** Live glob characters, as opposed to quoted ones. */
export const STAR = "\uFDD1";
export const QUESTION = "\uFDD2";
export const BRACKET = "\uFDD3";

/** A number that differs from run to run. As a glob it names files without raising doubt. */
export const SOME_NUMBER = `${BRACKET}0-9-]${STAR}`;
/** A hash, line number or id that a program looks up. It is empty if there is none. */
export const SOME_ID = `${BRACKET}0-9a-f]${STAR}`;
/** One word of letters, digits and harmless marks, such as a machine's name. */
export const SOME_NAME = `${BRACKET}0-9A-Za-z]${STAR}`;
/** The name of a file that a program lists. */
export const SOME_FILE = `${QUESTION}${STAR}`;

const SOME_MARK = /[\uFDD0-\uFDD3]/;
const GLOB_MARK = /[\uFDD1-\uFDD3]/;
const NAMED_CLASS = /\uFDD3[^\]\uFDD3]{0,64}(?:\uFDD3:\w+:\][^\]\uFDD3]{0,64})+\]/g;
const SHOWN: Record<string, string> = { [UNKNOWN]: "*", [STAR]: "*", [QUESTION]: "?", [BRACKET]: "[" };
const LIVE: Record<string, string> = { "*": STAR, "?": QUESTION, "[": BRACKET };

const shown = (mark: string): string => SHOWN[mark] as string;

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);
export const isGlob = (text: string): boolean => GLOB_MARK.test(text);
/** It stands for one string only. */
export const isExact = (text: string): boolean => !SOME_MARK.test(text);

/** The text with a digit for each number, id or plain name that is not known. */
export const withSomeDigit = (text: string): string =>
  text.includes(BRACKET) ? text.replaceAll(SOME_NUMBER, "1").replaceAll(SOME_ID, "1").replaceAll(SOME_NAME, "1") : text;

/** Some part of it may be any text at all, or any file's name. */
export const isOpenEnded = (text: string): boolean =>
  !isExact(text) && (text.includes(UNKNOWN) || withSomeDigit(text).includes(STAR));

/** The text for people: no marks are left. */
export const display = (text: string): string => (isExact(text) ? text : text.replace(/[\uFDD0-\uFDD3]/g, shown));

/** Glob characters as they were typed; unknown parts stay marked. */
export const withoutGlobs = (text: string): string => (isGlob(text) ? text.replace(/[\uFDD1-\uFDD3]/g, shown) : text);

/** Makes every `*`, `?` and `[` live. */
export const withAllLive = (text: string): string => text.replace(/[*?[]/g, (character) => LIVE[character] as string);

/** Makes the glob characters of unquoted text live. A `[` that nothing closes is plain. */
export const withLiveGlobs = (text: string): string => withoutUnclosedBrackets(withAllLive(text));

export function withoutUnclosedBrackets(text: string): string {
  if (!text.includes(BRACKET)) return text;
  const from = Math.max(0, text.lastIndexOf("]") - 1);
  return text.slice(0, from) + text.slice(from).replaceAll(BRACKET, "[");
}

/** Plain text as a pattern that matches only itself. */
export const withGlobsBracketed = (text: string): string =>
  /[*?[]/.test(text) ? text.replace(/[*?[]/g, "[$&]") : text;

/** The pattern of a `glob` effect, in which quoted glob characters are bracketed and a named class is `?`. */
export const asGlobPattern = (text: string): string =>
  display(withGlobsBracketed(text.includes(BRACKET) ? text.replace(NAMED_CLASS, QUESTION) : text));
