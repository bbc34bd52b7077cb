import type { Pattern } from "../../runtime/engine/compiled.js";
import { prebuiltTranslation } from "../prebuilt/defaults.js";
import { type Refusal, type TranslatedPattern, translatePattern } from "../regex/translate.js";
import type { SourceNode } from "../source/node.js";

const MAX_REMEMBERED = 20_000;
const translations = new Map<string, TranslatedPattern | Refusal>();

/** A pattern is met by its checks and again at each layer, and translated once. */
export function translated(text: string, dotAll: boolean): TranslatedPattern | Refusal {
  const key = `${dotAll}:${text}`;
  if (translations.size > MAX_REMEMBERED) translations.clear();
  const translation =
    translations.get(key) ?? (dotAll ? prebuiltTranslation(text) : undefined) ?? translatePattern(text, { dotAll });
  translations.set(key, translation);
  return translation;
}

/** A refused pattern is left out here, and reported by its check. */
export const compilePatterns = (texts: readonly string[], dotAll = true): Pattern[] =>
  texts.map((text) => translated(text, dotAll)).filter((pattern): pattern is TranslatedPattern => "source" in pattern);

export const textsOf = (nodes: readonly SourceNode[]): string[] => nodes.map(({ text }) => text);

/** A rule's `patterns` with those added and less those disabled. If none is left, `patterns` return, as in Prismor. */
export function patternsInForce(rule: SourceNode): SourceNode[] {
  const disabled = new Set(textsOf(rule.list("disable_patterns")));
  const left = [...rule.list("patterns"), ...rule.list("add_patterns")].filter(({ text }) => !disabled.has(text));
  return left.length > 0 ? left : rule.list("patterns");
}
