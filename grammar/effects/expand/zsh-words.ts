// The parts of a word that zsh reads otherwise than bash.
import type { ExtendedGlob, Parameter, Word, WordPart } from "../../syntax/tree.js";
import { isExact, UNKNOWN } from "../marks.js";
import type { Shell } from "../state/shell.js";
import { attributesOf, setOption } from "../state/variables.js";
import { choose } from "../state/worlds.js";
import { EFFECT_FIELDS } from "../types.js";
import type { ArgBuilder } from "./builder.js";
import type { ExpandParts } from "./parameter.js";
import { isRefused, modifiersOf } from "./zsh-modifiers.js";

type Text = Extract<WordPart, { text: string }>;

const isText = (part: WordPart | undefined): part is Text => part?.type === "literal" || part?.type === "quoted";
const wordOf = ({ start, end }: WordPart, parts: WordPart[]): Word => ({ type: "word", start, end, parts });

/** A regex's class, which zsh refuses as a subscript. */
const NO_INDEX = /^\[(?:\^|\[:)/;

/** `$x` with `[` or a modifier right after it. */
function hasSuffix(shell: Shell, part: WordPart, next: WordPart | undefined): part is Parameter {
  if (part.type !== "parameter" || !isText(next)) return false;
  const { text } = shell.frame.origin;
  if (text[part.end - 1] === "}" || text[part.end] !== next.text[0]) return false;
  if (NO_INDEX.test(next.text) && !attributesOf(shell, part.name).includes("A")) return false;
  return next.text[0] === "[" || (next.text[0] === ":" && modifiersOf(next.text).length > 0);
}

/** Takes `[…]` from `rest`, whose next part is its last. Leaves all as it is if the bracket is never closed. */
function takeSubscript(shell: Shell, rest: WordPart[]): WordPart[] | undefined {
  let depth = 0;
  for (let at = rest.length - 1; at >= 0; at--) {
    const part = rest[at];
    shell.budget.spend(0.1);
    if (!isText(part)) continue;
    for (const { 0: bracket, index } of part.text.matchAll(/[[\]]/g)) {
      depth += bracket === "[" ? 1 : -1;
      if (depth > 0) continue;
      const inside = rest.splice(at, rest.length, { ...part, text: part.text.slice(index + 1) }).reverse();
      inside[inside.length - 1] = { ...part, text: part.text.slice(0, index) };
      inside[0] = { ...(inside[0] as Text), text: (inside[0] as Text).text.slice(1) };
      return inside;
    }
  }
  return undefined;
}

const isUnended = (modifier: string): boolean => /^:g?s(.)(?:(?!\1).)*(?:\1(?:(?!\1).)*)?$/s.test(modifier);

/** `$a[1]:h` is `${a[1]:h}`. */
export function withSuffixesJoined(shell: Shell, parts: readonly WordPart[]): readonly WordPart[] {
  if (!parts.some((part, at) => hasSuffix(shell, part, parts[at + 1])) || !shell.asZsh()) return parts;
  const joined: WordPart[] = [];
  const rest = parts.toReversed();
  for (let part = rest.pop(); part; part = rest.pop()) {
    if (!hasSuffix(shell, part, rest.at(-1))) {
      joined.push(part);
      continue;
    }
    const parameter = { ...part };
    const subscript = (rest.at(-1) as Text).text[0] === "[" ? takeSubscript(shell, rest) : undefined;
    if (subscript) parameter.subscript = wordOf(part, subscript);
    const next = rest.pop() as Text;
    const found = modifiersOf(next.text);
    // A substitution with no last delimiter takes in the parts after it.
    const runsOn = rest.length > 0 && found.join("") === next.text && isUnended(found.at(-1) ?? "");
    const modifiers = !runsOn && found.some(isRefused) ? "" : found.join("");
    if (modifiers) {
      parameter.operator = ":";
      parameter.operand = wordOf(part, [
        { ...next, type: "literal", text: modifiers.slice(1) + (runsOn ? UNKNOWN : "") },
      ]);
    }
    joined.push(parameter);
    if (next.text.length > modifiers.length) joined.push({ ...next, text: next.text.slice(modifiers.length) });
  }
  return joined;
}

/** zsh expands braces after parameters, so `{1..$n}` counts. */
export function withRangesFilledIn(shell: Shell, parts: readonly WordPart[], expand: ExpandParts): readonly WordPart[] {
  const holds = (text: string): boolean => parts.some((part) => part.type === "literal" && part.text.includes(text));
  if (parts.length < 2 || !holds("{") || !holds("..") || !shell.asZsh()) return parts;
  const filled: WordPart[] = [];
  for (const part of parts) {
    const last = filled.at(-1);
    const isInRange = last?.type === "literal" && /\{[^{},]*$/.test(last.text.slice(-40));
    const text = part.type === "literal" ? part.text : isInRange ? expand(shell, [part], "text").text : UNKNOWN;
    if (isInRange && (part.type === "literal" || /^(?:-?\d+|[^\uFDD0-\uFDD3{},*?[])$/.test(text)))
      filled[filled.length - 1] = { ...last, text: last.text + text };
    else filled.push(isInRange && !isExact(text) ? { ...last, type: "quoted", text: UNKNOWN } : part);
  }
  return filled;
}

/** `=ls` is the path of `ls`, which is taken to be the usual one, or any other. */
export function withProgramPath(shell: Shell, parts: readonly WordPart[]): readonly WordPart[] {
  const [first] = parts;
  if (first?.type !== "literal" || !first.text.startsWith("=")) return parts;
  const namesOne = /^=[\w./~]/.test(first.text) || (first.text === "=" && parts.length > 1);
  if (!namesOne || !shell.asZsh()) return parts;
  const { command } = shell.frame;
  const isRun = command?.type === "simple" && command.words[0]?.start === first.start;
  const folder = isRun || first.text.includes("/") ? "" : choose(shell, ["/usr/bin/", `${UNKNOWN}/`]);
  return [{ ...first, type: "quoted", text: folder }, { ...first, text: first.text.slice(1) }, ...parts.slice(1)];
}

/** Qualifiers that only pick among the matches, or order them. */
const FILTERS =
  /^(?:[mac][Mwhmsd]?[-+]?\d+|L[kKmMgGpP]?[-+]?\d+|[ldugY][-+]?\d+|[oO][nLlamcdN]|\[[-\w,]+\]|[ugf]([a-z:_.])(?:(?!\1).)*\1|%[bc]?|[-./@=p*rwxAIERWXsStUGNDFMn^,])*/;
/** Those that run code, change the names or are not followed. zsh refuses any other. */
const OTHER_QUALIFIER = /^(?:[oO]?\+\w|(?:[oO]?e|[Pugf])(?:[[{<(]|(.).*\1)|f[-+=\d?]|[T#[]|:[a-zA-Z&])/s;

/** Adds the qualifiers that end a pattern, as in `*(.)`. False if zsh would refuse them. */
export function addQualifiers(shell: Shell, builder: ArgBuilder, group: ExtendedGlob, text: string): boolean {
  const filters = FILTERS.exec(text)?.[0] ?? "";
  const isFollowed = filters === text;
  if (!isFollowed && isExact(text) && !/\s/.test(text) && !OTHER_QUALIFIER.test(text.slice(filters.length)))
    return false;
  if (group.operator !== "(") builder.literal(group.operator);
  if (!isFollowed) {
    shell.record.doubt("dynamic-code", EFFECT_FIELDS, shell.spanOf(group));
    shell.clobberedAt = shell.clock++;
  }
  if (filters.includes("D")) setOption(shell, "dotglob", true);
  if (filters.includes("N") && choose(shell, [false, true])) builder.dropLast();
  return true;
}
