import type { ErrorObject, ValidateFunction } from "ajv";
import type { Diagnostic } from "../diagnostic.js";
import type { SourceNode } from "../source/node.js";
import { conform } from "./conform.js";
import { explainError } from "./explain-error.js";
import { POLICY_SCHEMA } from "./policy.js";
import { compileValidator, prebuiltValidator } from "./validator.js";

export interface ValidDocument {
  /** Without the values that were refused, so that checks can still run on the rest. */
  root: SourceNode;
  /** The ids of the rules that lost a value. */
  damaged: Set<string>;
  diagnostics: Diagnostic[];
}

let validator: ValidateFunction | undefined;

function errorsIn(value: unknown): ErrorObject[] {
  validator ??= prebuiltValidator() ?? compileValidator();
  validator(value);
  // These two only repeat that an error within them was found.
  return (validator.errors ?? []).filter(({ keyword }) => keyword !== "if" && keyword !== "propertyNames");
}

/** A `trusted` document is one that the package's own build has checked. */
export function validateDocument(parsed: SourceNode, { trusted = false } = {}): ValidDocument {
  let root = conform(parsed, POLICY_SCHEMA);
  const damaged = new Set<string>();
  const diagnostics: Diagnostic[] = [];
  // Removing a value can leave its map without a required key, which then goes too, with no further report.
  for (let round = 0; !trusted; round++) {
    const refused = new Set<SourceNode>();
    for (const error of errorsIn(root.value)) {
      const keys = keysTo(error);
      const node = keys.reduce(child, root);
      const rule = keys[0] === "rules" && keys.length > 1 ? keys.slice(0, 2).reduce(child, root).get("id") : undefined;
      if (rule?.text) damaged.add(rule.text);
      if (round === 0) diagnostics.push(explainError(error, { node, keys, rule: rule?.text || undefined }));
      refused.add(node);
    }
    if (refused.size === 0) break;
    root = refused.has(root) ? root.with(new Map()) : without(root, refused);
  }
  return { root, damaged, diagnostics };
}

function keysTo({ instancePath, params, propertyName }: ErrorObject): string[] {
  const keys = instancePath.split("/").slice(1);
  const last: string | undefined = params.additionalProperty ?? propertyName;
  return [...keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~")), ...(last === undefined ? [] : [last])];
}

const child = (node: SourceNode, key: string): SourceNode => node.get(key) ?? node.items[Number(key)] ?? node;

function without(node: SourceNode, refused: Set<SourceNode>): SourceNode {
  if (node.isMap) {
    const kept = node.entries.filter(([, value]) => !refused.has(value));
    return node.with(new Map(kept.map(([key, value]) => [key, without(value, refused)])));
  }
  if (!Array.isArray(node.content)) return node;
  return node.with(node.content.filter((item) => !refused.has(item)).map((item) => without(item, refused)));
}
