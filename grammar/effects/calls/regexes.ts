// The regexes in program models, against words that may be partly unknown.
import { isKnown, UNKNOWN, withoutGlobs } from "../marks.js";

const ATOM = /\(\?[:=]|\{\d+,?\d*\}|\\[bB]|(\\.|\[(?:\\.|[^\]\\])*\]|[^()|*+?^$])/g;

function compiler(flags: string): (source: string) => RegExp {
  const compiled = new Map<string, RegExp>();
  return (source) => compiled.get(source) ?? (compiled.set(source, new RegExp(source, flags)).get(source) as RegExp);
}

const regexOf = compiler("i");
const withIndices = compiler("di");

export const finds = (source: string, text: string): boolean => regexOf(source).test(withoutGlobs(text));

/** The first group, with its marks, or else the whole text. Undefined if the regex finds nothing. */
export function capture(source: string, text: string): string | undefined {
  const plain = withoutGlobs(text);
  const match = regexOf(source).exec(plain);
  if (!match) return undefined;
  if (match[1] === undefined || plain === text) return match[1] ?? text;
  return text.slice(...(withIndices(source).exec(plain)?.indices?.[1] ?? []));
}

/** True if some value of the unknown parts could make the regex find the text. */
export function mayFind(source: string, text: string): boolean {
  if (isKnown(text)) return false;
  if (/\(\?[!<]/.test(source)) return true;
  // Each atom may also meet the end of what is known.
  const partial = source.replace(ATOM, (token, atom?: string) =>
    atom || /^\\b/i.test(token) ? `(?:${token}|$)` : token,
  );
  return finds(partial, text.slice(0, text.indexOf(UNKNOWN)));
}
