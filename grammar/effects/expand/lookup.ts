// What a parameter names, before any operator is applied.

import { isExact, SOME_NUMBER, UNKNOWN } from "../marks.js";
import { readsAsUnset } from "../state/inherited.js";
import { ownValue } from "../state/own-variables.js";
import type { Shell } from "../state/shell.js";
import { indexed, NO_SOURCES, type Sources, UNSET, type Value } from "../state/value.js";
import { attributesOf, optionIsOn, POSITIONAL, referent, variableKey, variableValue } from "../state/variables.js";
import { choose } from "../state/worlds.js";
import type { Span } from "../types.js";
import { doubtHiddenCode, evaluate } from "./arithmetic.js";
import { subscripted } from "./zsh-parameter.js";

export interface Looked {
  /** Empty when it is unset. */
  items: string[];
  keys?: string[];
  /** It was asked for as a whole list, by `@` or `*`. */
  list?: "@" | "*";
  /** The items may be any in number, or absent. */
  open: boolean;
  sources: Sources;
}

const MAX_FILLED = 256;
const REFERENCE = /^([a-z_]\w*|\d+|[@*#?$!-])(?:\[(.*)\])?$/is;

const scalar = (text: string, sources: Sources = NO_SOURCES): Looked => ({ items: [text], open: false, sources });
const unknown = (sources: Sources): Looked => ({ items: [UNKNOWN], open: true, sources });

export function itemsOf(value: Value): ReadonlyMap<string, string> {
  return value.items ?? indexed(value.kind === "unset" ? [] : [value.text]);
}

export const isOpen = (value: Value): boolean => value.open === true || value.kind === "inherited";

export const lastIndex = (items: ReadonlyMap<string, string>): number =>
  [...items.keys()].reduce((last, key) => Math.max(last, Number(key) || 0), -1);

/** The key that a subscript stands for, if that is known. */
export function keyOf(shell: Shell, name: string, subscript: string, span: Span): string | undefined {
  doubtHiddenCode(shell, `[${subscript}]`, span);
  if (attributesOf(shell, name).includes("A")) return isExact(subscript) ? subscript : undefined;
  const index = evaluate(shell, subscript, span);
  if (index !== undefined && index > 0 && shell.asZsh()) return String(index - 1);
  if (index === undefined || index >= 0) return index?.toString();
  return String(lastIndex(itemsOf(variableValue(shell, name))) + 1 + index);
}

function withGapsFilled(shell: Shell, entries: [string, string][]): [string, string][] {
  const items = new Map(entries);
  const length = lastIndex(items) + 1;
  // Past this many, more empty words change nothing.
  if (length > MAX_FILLED) return entries;
  shell.budget.spend(length / 4);
  return Array.from({ length }, (_, at) => [String(at), items.get(String(at)) ?? ""]);
}

function wholeList(shell: Shell, value: Value, list: "@" | "*", isKeyed = false): Looked {
  let entries = [...itemsOf(value)].sort(([first], [second]) => Number(first) - Number(second) || 0);
  shell.budget.spend(entries.length / 4);
  const hasGaps = entries.length > 0 && Number(entries.at(-1)?.[0]) >= entries.length;
  // zsh fills gaps with empty items.
  if (hasGaps && !isKeyed && shell.asZsh()) entries = withGapsFilled(shell, entries);
  const open = isOpen(value);
  const items = entries.map(([, text]) => text);
  if (open && items.every(isExact)) items.push(UNKNOWN);
  return { items, keys: open ? [UNKNOWN] : entries.map(([key]) => key), list, open, sources: value.sources };
}

function element(shell: Shell, value: Value, key: string | undefined): Looked {
  const { sources } = value;
  if (value.kind === "inherited") return unknown(sources);
  const items = itemsOf(value);
  if (key !== undefined && !isOpen(value)) {
    const text = items.get(key);
    return text === undefined ? { items: [], open: false, sources } : scalar(text, sources);
  }
  // Where the index is not known, it may be any of the items.
  shell.budget.spend(items.size / 4);
  const options = new Set(items.values());
  if (key === undefined || [...options].every(isExact)) options.add(UNKNOWN);
  const text = choose(shell, [...options]);
  return text === UNKNOWN ? unknown(sources) : scalar(text, sources);
}

function isTakenAsUnset(shell: Shell, name: string): boolean {
  if (!shell.setting.host.variable) return false;
  const isInherited = shell.store.get(variableKey(name)).every(({ kind }) => kind === "inherited");
  if (!isInherited) shell.record.expanded(name, true);
  return isInherited && readsAsUnset(shell, name, optionIsOn(shell, "nounset"));
}

const picksSome = (subscript: string | undefined): subscript is string =>
  subscript !== undefined && subscript !== "@" && subscript !== "*";

/** `reference` is a name, with or without a subscript in its text. */
export function lookUp(shell: Shell, reference: string, given: string | undefined, span: Span): Looked {
  const target = referent(shell, reference);
  doubtHiddenCode(shell, target, span);
  const match = REFERENCE.exec(target);
  if (!match) return unknown(NO_SOURCES);
  const name = match[1] as string;
  const subscript = match[2] ?? given;
  if (name === "@" || name === "*" || (name === "argv" && shell.asZsh())) {
    const all = wholeList(shell, variableValue(shell, POSITIONAL), name === "@" || subscript === "@" ? "@" : "*");
    return picksSome(subscript) && shell.asZsh() ? subscripted(shell, all, subscript, span) : all;
  }
  if (name === "#") {
    const all = variableValue(shell, POSITIONAL);
    return scalar(isOpen(all) ? SOME_NUMBER : String(itemsOf(all).size));
  }
  if (/^[1-9]/.test(name)) {
    const argument = element(shell, variableValue(shell, POSITIONAL), String(Number(name) - 1));
    return picksSome(subscript) && shell.asZsh() ? subscripted(shell, argument, subscript, span) : argument;
  }
  const file = name === "BASH_SOURCE" && (subscript ?? "0") === "0" ? shell.frame.origin.name : undefined;
  if (file !== undefined && shell.frame.origin.piece) return scalar(file);
  const held = isTakenAsUnset(shell, name) ? UNSET : variableValue(shell, name);
  const own = ownValue(shell, name);
  const value = own && held.kind !== "inherited" ? choose(shell, [held, own]) : (own ?? held);
  if (subscript === undefined && value.kind === "text") return scalar(value.text, value.sources);
  const isKeyed = attributesOf(shell, name).includes("A");
  if (subscript === "@" || subscript === "*") {
    // In zsh, text is no list of one item: `${x[@]:1}` cuts its characters.
    const isText = value.kind === "text" && shell.asZsh();
    return isText ? scalar(value.text, value.sources) : wholeList(shell, value, subscript, isKeyed);
  }
  const isHeld =
    value.kind === "text" || (value.kind === "list" && (value.text !== UNKNOWN || itemsOf(value).size > 1));
  if (isHeld && !(isKeyed && subscript !== undefined && !subscript.startsWith("(")) && shell.asZsh()) {
    const whole = value.kind === "list" ? wholeList(shell, value, "*", isKeyed) : scalar(value.text, value.sources);
    if (subscript === undefined) return whole;
    // An item that cannot be told is any of them, as in bash.
    if (!whole.list || !whole.open || subscript.includes(",")) return subscripted(shell, whole, subscript, span);
  }
  return element(shell, value, subscript === undefined ? "0" : keyOf(shell, name, subscript, span));
}
