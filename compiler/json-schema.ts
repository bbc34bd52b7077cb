export type JsonType = "string" | "number" | "integer" | "boolean" | "array" | "object";

/** JSON Schema in its strict form, where every list is a list. The last two keys are ours, and are not published. */
export interface Schema {
  $ref?: string;
  description?: string;
  type?: JsonType | JsonType[];
  enum?: readonly string[];
  pattern?: string;
  minLength?: number;
  minItems?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  required?: string[];
  allOf?: { if: { type: JsonType }; then: Schema }[];
  definitions?: Record<string, Schema>;
  /** What to write, for a value that fails `pattern`. */
  hint?: string;
  /** The list may be written as a map, whose keys go to each item's `names`. */
  byName?: true;
}

export const about = (description: string, schema: Schema): Schema => ({ description, ...schema });

export const ANY_TEXT: Schema = { type: "string" };
export const WORD: Schema = { type: "string", minLength: 1 };

export const text = (description: string): Schema => about(description, WORD);
export const note = (description: string): Schema => about(description, ANY_TEXT);
export const flag = (description: string): Schema => about(description, { type: "boolean" });
export const share = (description: string): Schema => about(description, { type: "number", minimum: 0, maximum: 1 });
export const positive = (description: string): Schema => about(description, { type: "number", exclusiveMinimum: 0 });

export const oneOf = (values: readonly string[]): Schema => ({ type: "string", enum: values });
export const listOf = (items: Schema): Schema => ({ type: "array", items });
export const mapOf = (values: Schema): Schema => ({ type: "object", additionalProperties: values });
export const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
export const texts = (description: string): Schema => about(description, listOf(WORD));
export const nonEmpty = (list: Schema): Schema => ({ ...list, minItems: 1 });

export const record = (properties: Record<string, Schema>, ...required: string[]): Schema => ({
  type: "object",
  properties,
  additionalProperties: false,
  ...(required.length > 0 && { required }),
});

/** One form for each JSON type. Unlike `anyOf`, it yields only the errors of the form that was meant. */
export function either(forms: Partial<Record<JsonType, Schema>>): Schema {
  const entries = Object.entries(forms) as [JsonType, Schema][];
  return { type: entries.map(([type]) => type), allOf: entries.map(([type, then]) => ({ if: { type }, then })) };
}
