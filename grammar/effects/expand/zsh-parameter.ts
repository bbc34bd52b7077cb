// What zsh makes of a parameter's subscript, flags and modifiers.
import type { Parameter } from "../../syntax/tree.js";
import { isExact, isKnown, SOME_NUMBER, UNKNOWN } from "../marks.js";
import type { Shell } from "../state/shell.js";
import { EFFECT_FIELDS, type Span } from "../types.js";
import { evaluate } from "./arithmetic.js";
import type { Looked } from "./lookup.js";
import { isRefused, modified, modifiersOf } from "./zsh-modifiers.js";

const anything = (looked: Looked): Looked => ({ ...looked, items: [UNKNOWN], list: "@", open: true });

/** Subscripts count from 1, may be a range, and pick characters from what is no list. */
export function subscripted(shell: Shell, whole: Looked, subscript: string, span: Span): Looked {
  const [from, to = from] = subscript.split(",").map((end) => evaluate(shell, end, span) ?? Number.NaN) as [
    number,
    number?,
  ];
  const isRange = subscript.includes(",");
  const text = whole.items[0] ?? "";
  if (whole.open || Number.isNaN(from + to) || (!whole.list && !isExact(text))) {
    const items = whole.list ? [UNKNOWN, ...whole.items, UNKNOWN] : [UNKNOWN];
    return isRange ? { ...whole, items, open: true } : { items: [UNKNOWN], open: true, sources: whole.sources };
  }
  const all = whole.list ? whole.items : [...text];
  const [first, last] = [from, to].map((index) => (index < 0 ? all.length + 1 + index : index)) as [number, number];
  const items = from < 0 && first < 1 && whole.list ? [] : all.slice(Math.max(first, 1) - 1, Math.max(last, 0));
  if (whole.list && isRange) return { ...whole, items };
  return { items: whole.list ? items : [items.join("")], open: false, sources: whole.sources };
}

/** The value after `${x:h}`. Undefined if what follows the colon is no modifier. */
export function withModifiers(
  shell: Shell,
  { operand }: Parameter,
  looked: () => Looked,
  expand: () => string,
): Looked | undefined {
  const [first] = operand?.parts ?? [];
  if (first?.type !== "literal" || modifiersOf(`:${first.text}`).length === 0 || !shell.asZsh()) return undefined;
  const text = `:${expand()}`;
  const modifiers = modifiersOf(text);
  const rest = text.slice(modifiers.join("").length);
  // `${x:start}` is refused. `${x:h2}` is not followed.
  if (/^[a-z_:]/i.test(rest) || modifiers.some(isRefused)) return undefined;
  const value = looked();
  const change = (item: string): string => modifiers.reduce((now, modifier) => modified(shell, now, modifier), item);
  const items = value.items.length > 0 || value.list ? value.items : [""];
  return { ...value, items: items.map((item) => (rest === "" ? change(item) : UNKNOWN)) };
}

const FLAG = /([sj])(.)(.*?)\2|./gs;

function withFlag(
  looked: Looked,
  [flag, kind, , argument = ""]: RegExpMatchArray,
  quoted: boolean,
): Looked | undefined {
  const { items, open } = looked;
  if (flag === "@") return looked.list ? { ...looked, list: "@" } : looked;
  if (flag === "U") return { ...looked, items: items.map((item) => item.toUpperCase()) };
  if (flag === "L") return { ...looked, items: items.map((item) => item.toLowerCase()) };
  if (kind === "j") return { items: [items.join(argument)], open, sources: looked.sources };
  if ((flag !== "f" && kind !== "s") || (quoted && looked.list)) return undefined;
  const pieces = items
    .join(" ")
    .split(flag === "f" ? "\n" : argument)
    .filter(Boolean);
  return { ...looked, items: pieces, list: "@", open: open || !pieces.every(isExact) };
}

/** `${(f)x}`, `${+x}` and `${^list}`. `=` and `~` act later, when the value goes into its word. */
export function withFlags(shell: Shell, flags: string, looked: Looked, quoted: boolean, span: Span): Looked {
  const [, letters = "", signs = ""] = /^(?:\((.*)\))?(.*)$/s.exec(flags) ?? [];
  const given = [...letters.matchAll(FLAG)];
  const mayRunCode =
    given.some(([flag]) => "eP%A#~".includes(flag)) ||
    (signs.includes("~") && looked.items.some((item) => !isKnown(item) || /[(<]|^=|^~[^/]/.test(item)));
  if (mayRunCode) {
    shell.record.doubt("dynamic-code", EFFECT_FIELDS, span);
    shell.clobberedAt = shell.clock++;
  }
  if (signs.includes("+")) return { items: [SOME_NUMBER], open: false, sources: looked.sources };
  // zsh applies several flags in an order of its own.
  const [flag, ...others] = given.filter(([letter]) => letter !== "@" || given.length === 1);
  const result = others.length > 0 ? undefined : flag ? withFlag(looked, flag, quoted) : looked;
  return !result || (signs.includes("^") && result.list) ? anything(looked) : result;
}
