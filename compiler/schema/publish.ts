import type { JsonType, Schema } from "../json-schema.js";
import { POLICY_SCHEMA } from "./policy.js";

type Published = Record<string, unknown>;

/** YAML reads `1.0`, `777` and `true` as other things than text. policyc takes them as they were typed. */
const TEXT: JsonType[] = ["string", "number", "boolean"];

const each = (schemas: Record<string, Schema>): Published =>
  Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, loosened(schema)]));

function withMembers(schema: Schema): Published {
  const { hint, byName, items, properties, additionalProperties, propertyNames, definitions, ...plain } = schema;
  return {
    ...plain,
    ...(items && { items: loosened(items) }),
    ...(properties && { properties: each(properties) }),
    ...(additionalProperties !== undefined && {
      additionalProperties:
        typeof additionalProperties === "object" ? loosened(additionalProperties) : additionalProperties,
    }),
    ...(propertyNames && { propertyNames: withMembers(propertyNames) }),
    ...(definitions && { definitions: each(definitions) }),
  };
}

/** Admits the looser forms that `conform` does, so that an editor marks nothing that builds. */
function loosened({ description, ...schema }: Schema): Published {
  const about = description === undefined ? {} : { description };
  if (schema.allOf) return { ...about, anyOf: schema.allOf.map((form) => loosened(form.then)) };
  const strict = withMembers(schema);
  if (schema.enum) {
    const caseless = schema.enum.map((word) =>
      word.replace(/[a-z]/gi, (c) => `[${c.toUpperCase()}${c.toLowerCase()}]`),
    );
    return { ...about, anyOf: [strict, { type: "string", pattern: `^(${caseless.join("|")})$` }] };
  }
  if (schema.type === "string") return { ...about, ...strict, type: TEXT };
  if (schema.type !== "array") return { ...about, ...strict };
  const byName = { type: "object", additionalProperties: { $ref: "#/definitions/namedProgram" } };
  return { ...about, anyOf: [strict, schema.byName ? byName : strict.items] };
}

/** The policy format as JSON Schema, for editors. */
export function publishedSchema(): Published {
  const { required, ...namedProgram } = POLICY_SCHEMA.definitions?.program ?? {};
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "policyc policy",
    ...loosened({ ...POLICY_SCHEMA, definitions: { ...POLICY_SCHEMA.definitions, namedProgram } }),
  };
}
