import type { ErrorObject } from "ajv";
import { type Diagnostic, diagnose, type Problem } from "../diagnostic.js";
import type { JsonType, Schema } from "../json-schema.js";
import type { SourceNode } from "../source/node.js";
import { closest, quoted } from "../suggest.js";
import { schemaFault, unknownKey } from "./faults.js";

interface Place {
  node: SourceNode;
  /** From the document's root to the node. */
  keys: string[];
  rule: string | undefined;
}

const KINDS: Record<JsonType, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map of keys",
};
const COMPARISONS: Record<string, string> = { ">=": "at least", ">": "more than", "<=": "at most" };
/** Words that people reach for, and that are too far from the right one for a spelling match. */
const MEANT = new Map([
  ["deny", "block"],
  ["regex", "patterns"],
  ["files", "paths"],
  ["name", "id"],
  ["rules", "rule_ids"],
  ["rule", "rule_ids"],
  ["network", "net_dst"],
  ["allowlist", "allowlists"],
]);

function meant(word: string, candidates: readonly string[]): string | undefined {
  const usual = MEANT.get(word);
  return usual !== undefined && candidates.includes(usual) ? usual : closest(word, candidates);
}

/** Ajv's error in the user's terms. */
export function explainError(error: ErrorObject, place: Place): Diagnostic {
  const schema = error.parentSchema as Schema;
  if (error.keyword === "additionalProperties") return diagnose(unknownKey, strayKey(schema, place));
  const { node, rule } = place;
  const span = error.propertyName !== undefined || node.span.start === node.span.end ? node.headSpan : node.span;
  return diagnose(schemaFault, { span, rule, ...badValue(error, schema, place) });
}

function strayKey(schema: Schema, { node, keys, rule }: Place): Problem {
  const key = keys.at(-1) ?? "";
  const takesInputs = ["where", "facts"].includes(keys.at(-2) ?? "") && schema.patternProperties !== undefined;
  const known = [
    ...Object.keys(schema.properties ?? {}),
    ...(takesInputs ? [key.replace(/^[^.]*\.?/, "input.").replace(/\.$/, ".KEY")] : []),
  ];
  const right = meant(key, known);
  const anchors = keys.length === 1 ? "; a key that only holds anchors must start with `x-`" : "";
  const help = right === undefined ? `the keys here are ${quoted(known)}${anchors}` : `did you mean \`${right}\`?`;
  return { span: node.headSpan, rule, message: `unknown key \`${key}\``, help };
}

function badValue(error: ErrorObject, schema: Schema, { node, keys }: Place): Pick<Problem, "message" | "help"> {
  const { keyword, params } = error;
  const name = nameOf(keys);
  switch (keyword) {
    case "required": {
      const key: string = params.missingProperty;
      return { message: `${name} has no \`${key}\``, help: `add \`${key}\`. ${schema.properties?.[key]?.description}` };
    }
    case "enum": {
      const values = schema.enum ?? [];
      const right = meant(node.text, values);
      const help = right === undefined ? `use one of ${quoted(values)}` : `did you mean \`${right}\`?`;
      if (typeof node.content === "string") return { message: `${name} cannot be \`${node.text}\``, help };
      return wrongKind(name, node, schema);
    }
    case "pattern":
      return { message: `${name} is not in a form that policyc takes`, help: schema.hint ?? "" };
    case "minLength":
    case "minItems":
      return { message: `${name} is empty`, help: "give it a value, or remove it" };
    case "type":
      return wrongKind(name, node, schema);
    default:
      return { message: `${name} is out of range`, help: `make it ${COMPARISONS[params.comparison]} ${params.limit}` };
  }
}

function wrongKind(name: string, node: SourceNode, schema: Schema): Pick<Problem, "message" | "help"> {
  const kinds = [schema.type ?? []].flat();
  const wanted = kinds.map((kind) => KINDS[kind]).join(" or ");
  if (node.content === null) {
    return { message: `${name} is empty`, help: `give it ${wanted}, or remove it; a value with \`#\` needs quotes` };
  }
  const message = `${name} must be ${wanted}`;
  if (schema.enum) return { message, help: `use one of ${quoted(schema.enum)}` };
  if (schema.properties) return { message, help: `its keys are ${quoted(Object.keys(schema.properties))}` };
  const misread = kinds.includes("string") && typeof node.content === "object";
  const quote = "put text in single quotes if it holds `: `, or starts with `[` or `{`";
  return { message, help: misread ? quote : (schema.description ?? `write ${wanted}`) };
}

function nameOf(keys: string[]): string {
  const key = keys.findLast((part) => !/^\d+$/.test(part));
  if (key === undefined) return "a policy";
  return key === keys.at(-1) ? `\`${key}\`` : `this entry of \`${key}\``;
}
