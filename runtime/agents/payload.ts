import { isObject } from "../json-fields.js";
import { UserError } from "../user-error.js";
import type { Payload } from "./adapter.js";

export { isObject };

/** The value, if it is text and not empty. */
export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" && value !== "" ? value : undefined;

/** The texts of a list, or a lone text as a list. */
export const textsOf = (value: unknown): string[] => [value].flat().flatMap((item) => textOf(item) ?? []);

/** The texts under any of these keys. */
export const textsAt = (input: unknown, keys: readonly string[]): string[] =>
  isObject(input) ? keys.flatMap((key) => textsOf(input[key])) : [];

/** A table's own entry, so that a name such as `constructor` finds nothing. */
export const lookUp = <Value>(table: Record<string, Value>, key: unknown): Value | undefined =>
  typeof key === "string" && Object.hasOwn(table, key) ? table[key] : undefined;

/** Some agents send a tool's input as a string of JSON. Other text stays text. */
export function decoded(input: unknown): unknown {
  if (typeof input !== "string") return input;
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}

export function parsePayload(text: string): Payload {
  if (text.trim() === "") throw new UserError("nothing came on stdin");
  const payload = decoded(text.replace(/^\uFEFF/, ""));
  if (!isObject(payload)) throw new UserError("it is not a JSON object");
  return payload;
}
