import type { Edit } from "../diagnostic.js";
import { type SourceFile, textAt } from "../source/file.js";
import type { SourceNode } from "../source/node.js";

type Words = string | Words[];

const PLAIN_WORD = /^-{0,2}[a-z][\w.-]*$/i;
const KEYWORD = /^(?:true|false|null|yes|no|on|off)$/i;

const isJson = (file: SourceFile | undefined): boolean => file?.path.toLowerCase().endsWith(".json") ?? false;

/** A word, or lists of them, on one line. In a JSON file, as JSON. */
export function inline(words: Words, file?: SourceFile): string {
  if (Array.isArray(words)) return `[${words.map((word) => inline(word, file)).join(", ")}]`;
  return PLAIN_WORD.test(words) && !KEYWORD.test(words) && !isJson(file) ? words : JSON.stringify(words);
}

/** Text in the quotes that need the fewest escapes. Single ones cannot hold a control character, and are not JSON. */
export const quotedIn = (file: SourceFile, text: string): string =>
  isJson(file) || /\p{Cc}/u.test(text) ? JSON.stringify(text) : `'${text.replaceAll("'", "''")}'`;

/** A line break, and the indentation that reaches this offset's column. */
export function newlineTo(file: SourceFile, offset: number): string {
  return (/\r\n?|\n/.exec(file.text)?.[0] ?? "\n") + " ".repeat(file.position(offset).column - 1);
}

/** Adds `key: words` to a map, just before the key of `next`. */
export function insertKey(map: SourceNode, next: SourceNode, key: string, words: Words): Edit {
  const { file, start } = next.headSpan;
  const separator = textAt(map.span).startsWith("{") ? ", " : newlineTo(file, start);
  return { start, end: start, text: `${inline(key, file)}: ${inline(words, file)}${separator}` };
}
