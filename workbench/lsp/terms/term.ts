import type { CompletionItemKind } from "vscode-languageserver";
import type { SourceSpan } from "../../../compiler/source/file.js";
import type { Surroundings } from "../surroundings.js";

/** A word that may stand at the cursor. Completion offers them all; hover and definition take the one that is there. */
export interface Term {
  name: string;
  kind: CompletionItemKind;
  /** Plain text. */
  about(): string | undefined;
  definition?: SourceSpan | undefined;
  isKey?: boolean;
}

export type Vocabulary = (here: Surroundings) => Term[];

export const KIND = { function: 3, variable: 6, module: 9, property: 10, value: 12, reference: 18 } as const;

const MOST_SHOWN = 30;

export function someOf(words: readonly string[], separator: string): string {
  const more = words.length > MOST_SHOWN ? [`and ${words.length - MOST_SHOWN} more`] : [];
  return [...words.slice(0, MOST_SHOWN), ...more].join(separator);
}

export const paragraphs = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join("\n\n");

/** The keys that lead to the cursor, without the indexes of lists. */
export const keysTo = ({ path }: Surroundings): string[] => path.filter((step) => typeof step === "string");
