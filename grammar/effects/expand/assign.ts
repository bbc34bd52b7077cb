// Giving a variable a value, by any of the shell's ways.

import { MAX_COMMAND_BYTES } from "../../limits.js";
import { isExact, UNKNOWN } from "../marks.js";
import type { Shell } from "../state/shell.js";
import { anyValue, type Data, listValue, mergeSources, textValue, type Value } from "../state/value.js";
import {
  attributesOf,
  optionMayBeOn,
  referent,
  setAttributes,
  setOption,
  storeVariable,
  variableKey,
  variableValue,
} from "../state/variables.js";
import { EFFECT_FIELDS, type Span } from "../types.js";
import { doubtHiddenCode, evaluate } from "./arithmetic.js";
import { isOpen, itemsOf, keyOf, lastIndex } from "./lookup.js";
import { heedInZsh } from "./zsh-variables.js";

const TARGET = /^([a-z_]\w*)(?:\[(.*)\])?$/is;

/** Variables that make the shell, or any program that it starts, run code or heed settings that cannot be seen here. */
const RUNS_CODE =
  /^(?:PROMPT_COMMAND|DIRSTACK|BASHOPTS|SHELLOPTS|BASH_(?:ENV|ALIASES|CMDS|FUNC_.*)|LD_(?:PRELOAD|AUDIT)|DYLD_INSERT_LIBRARIES)$/;
const PROMPTS = /^PS[0-4]$/;

/** Something set a variable whose name is not known, so any of them may have changed. */
export function clobber(shell: Shell, span: Span): void {
  shell.record.doubt("unresolved-word", EFFECT_FIELDS, span);
  shell.clobberedAt = shell.clock++;
}

export function setVariable(shell: Shell, name: string, value: Value, span: Span): void {
  const attributes = attributesOf(shell, name);
  const old = shell.store.get(variableKey(name));
  storeVariable(shell, name, value);
  if (attributes.includes("r")) shell.store.add(variableKey(name), old);
  if (optionMayBeOn(shell, "allexport") && !attributes.includes("x")) setAttributes(shell, name, `${attributes}x`);
  heedInZsh(shell, name, value, old, span);
  if (name === "BASH_ARGV0") storeVariable(shell, "0", value);
  if (name === "GLOBIGNORE") setOption(shell, "dotglob", true);
  const runsCode = RUNS_CODE.test(name)
    ? value.text !== "" || value.items
    : PROMPTS.test(name) && /\$\(|`/.test(value.text);
  if (runsCode) shell.record.doubt("dynamic-code", EFFECT_FIELDS, span);
}

function converted(shell: Shell, attributes: string, old: string, text: string, span: Span): string {
  if (attributes.includes("i")) return String(evaluate(shell, old === "" ? text : `${old}+(${text})`, span) ?? UNKNOWN);
  const joined = old.length + text.length > MAX_COMMAND_BYTES ? UNKNOWN : old + text;
  if (attributes.includes("u")) return joined.toUpperCase();
  return attributes.includes("l") ? joined.toLowerCase() : joined;
}

/** The variable and subscript that `reference` leads to. Where that is not known, all variables are in doubt. */
export function targetOf(shell: Shell, reference: string, span: Span): [name: string, subscript?: string] | undefined {
  const target = referent(shell, reference);
  doubtHiddenCode(shell, target, span);
  const [, name, subscript] = TARGET.exec(target) ?? [];
  if (name !== undefined) return subscript === undefined ? [name] : [name, subscript];
  if (!isExact(target)) clobber(shell, span);
  return undefined;
}

/** `reference` is `name` or `name[subscript]`. */
export function assign(shell: Shell, reference: string, data: Data, span: Span, append = false): void {
  const [name, subscript] = targetOf(shell, reference, span) ?? [];
  if (name === undefined) return;
  const attributes = attributesOf(shell, name);
  const mayBeList = shell.store.get(variableKey(name)).some(({ kind, text }) => kind === "list" && text !== UNKNOWN);
  if (subscript === undefined && !append && (!mayBeList || shell.asZsh())) {
    setVariable(shell, name, textValue(converted(shell, attributes, "", data.text, span), data.sources), span);
    return;
  }
  const old = variableValue(shell, name);
  const items = new Map(itemsOf(old));
  // In zsh a subscript may be a range or a character, and `+=` adds an item to a list.
  if (
    subscript !== undefined &&
    !attributes.includes("A") &&
    (old.kind === "text" || subscript.includes(",")) &&
    shell.asZsh()
  ) {
    setVariable(shell, name, anyValue(mergeSources(old.sources, data.sources)), span);
    return;
  }
  const first = mayBeList && old.kind === "list" && append && shell.asZsh() ? String(lastIndex(items) + 1) : "0";
  const key = subscript === undefined ? first : keyOf(shell, name, subscript, span);
  const before = append ? (key === undefined ? UNKNOWN : (items.get(key) ?? "")) : "";
  const text = converted(shell, attributes, before, data.text, span);
  const sources = mergeSources(old.sources, data.sources);
  // An item at an unknown index is filed under its text, so that setting it again changes nothing.
  items.set(key ?? `?${text}`, text);
  const staysScalar = subscript === undefined && old.kind !== "list";
  const open = key === undefined || isOpen(old);
  if (open) items.set("?", UNKNOWN);
  setVariable(shell, name, staysScalar ? textValue(text, sources) : listValue(items, sources, open), span);
}
