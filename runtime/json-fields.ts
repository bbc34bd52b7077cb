// For JSON of unknown shape, such as a server's reply or a transcript.

import { attempt } from "./attempt.js";
import { isObject } from "./engine/is-object.js";

export type Fields = Record<string, unknown>;

export { isObject };

/** The members of a JSON object, and none for any other value. */
export const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});

export const itemsOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

export const parseFields = (text: string): Fields | undefined => attempt(() => fieldsOf(JSON.parse(text)));

/** Every string in a JSON value, at any depth. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
