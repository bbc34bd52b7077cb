import type { Schema } from "../../compiler/json-schema.js";
import { dereference, POLICY_SCHEMA } from "../../compiler/schema/policy.js";
import type { Step } from "./cursor.js";

/** Each way in which a value may be written. A lone value stands for a list of one. */
function formsOf(schemas: (Schema | undefined)[]): Schema[] {
  const forms = new Set(schemas.filter((schema) => schema !== undefined));
  for (const form of forms) {
    forms.add(dereference(form));
    for (const { then } of form.allOf ?? []) forms.add(then);
    if (form.items && !form.byName) forms.add(form.items);
  }
  return [...forms];
}

function memberOf({ items, byName, properties = {}, additionalProperties }: Schema, step: Step): Schema | undefined {
  if (typeof step === "number" || byName) return items;
  if (Object.hasOwn(properties, step)) return properties[step];
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}

/** What the policy's schema admits at a place. Keys and facts bring their own part of it. */
export const schemasAt = (path: readonly Step[]): Schema[] =>
  path.reduce((forms: Schema[], step) => formsOf(forms.map((form) => memberOf(form, step))), [POLICY_SCHEMA]);

export const descriptionOf = (forms: readonly Schema[]): string | undefined =>
  forms.find(({ description }) => description)?.description;

export const choicesOf = (forms: readonly Schema[]): string[] => [
  ...new Set(forms.flatMap((form) => form.enum ?? (form.type === "boolean" ? ["true", "false"] : []))),
];
