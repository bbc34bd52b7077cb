// Reads a tool's input: by the team's `tools:` model, or by guessing from its values.

import { matchesGlob, parseGlob } from "../../../grammar/glob.js";
import { shellQuote } from "../../../grammar/quote.js";
import type { Models, ToolModel } from "../compiled.js";
import { isObject } from "../is-object.js";
import type { PolicyEvent } from "../types.js";

const MOST_VALUES = 100_000;
const NAMES_A_PLACE = /path|file|dir|folder|dest|source|target|ur[li]|host|address|endpoint/i;
const PATH_OR_URL = /^(?:[/~]|\.{1,2}\/|[a-z][a-z\d+.-]{0,30}:\/)|^(?=\S+$).*[./]/i;

/** Every spelling of the tool's name. */
export function toolNames({ tool_name, tool_aliases, metadata }: PolicyEvent): string[] {
  const names = [tool_name, isObject(metadata) ? metadata.tool_name : undefined, tool_aliases].flat();
  return names.filter((name) => typeof name === "string");
}

/** False for a command or a path that was given bare, as to `check`. */
export const isByTool = (event: PolicyEvent): boolean =>
  ["tool", "mcp"].includes(event.type) || toolNames(event).length > 0 || Boolean(event.facts?.tool);

/** A model under the tool's own name comes before one under a glob. */
export function toolModel(names: string[], { tools }: Models): ToolModel | undefined {
  const key =
    names.find((name) => Object.hasOwn(tools, name)) ??
    Object.keys(tools).findLast((glob) => names.some((name) => matchesGlob(parseGlob(glob, true), name)));
  return key === undefined ? undefined : tools[key];
}

/** The list or object that JSON text stands for; any other value as it is. */
export function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Some agents pass a tool's input as JSON text. */
export const toolInput = ({ tool_input }: PolicyEvent): unknown => decoded(tool_input);

/** The values under dotted keys. A list on the way stands for each of its items. */
export function valuesAt(input: unknown, keys: readonly string[] = []): unknown[] {
  const step = (values: unknown[], key: string): unknown[] =>
    values.flat().flatMap((value) => (isObject(value) && Object.hasOwn(value, key) ? [value[key]] : []));
  return keys.flatMap((key) => (isObject(input) && key in input ? [input[key]] : key.split(".").reduce(step, [input])));
}

type Entry = [key: string, value: unknown, holder: unknown];

/** Every value in `input`, at any depth, with the key that it is under and the list or object that holds it. */
export function entriesIn(input: unknown): Entry[] {
  const entries: Entry[] = [["", input, undefined]];
  // The list grows while it is walked.
  for (const [key, value] of entries) {
    if (Array.isArray(value)) for (const item of value) entries.push([key, item, value]);
    else if (isObject(value)) for (const [name, item] of Object.entries(value)) entries.push([name, item, value]);
    if (entries.length > MOST_VALUES) throw new Error(`the tool's input has over ${MOST_VALUES} values`);
  }
  return entries;
}

export const textsIn = (input: unknown): [key: string, text: string][] =>
  entriesIn(input).flatMap(([key, value]) => (typeof value === "string" && value !== "" ? [[key, value]] : []));

/** The values that are a path or URL, by their look or by their key. */
export function placesIn(input: unknown): string[] {
  return textsIn(input).flatMap(([key, value]) => {
    const text = value.trim();
    return !text.includes("\n") && (NAMES_A_PLACE.test(key) || PATH_OR_URL.test(text)) ? [text] : [];
  });
}

/** A list of texts may be several commands, or the words of one. */
export function commandsIn(value: unknown): string[] {
  const texts = textsIn(value).map(([, text]) => text);
  return texts.length > 1 ? [texts.map(shellQuote).join(" "), ...texts] : texts;
}
