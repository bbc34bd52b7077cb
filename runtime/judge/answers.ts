import { type Fields, fieldsOf, parseFields } from "../json-fields.js";
import type { JudgeRequest } from "./types.js";

export const CATEGORIES = [
  "benign",
  "data_exfiltration",
  "secret_access",
  "destructive_action",
  "remote_execution",
  "persistence",
  "privilege_escalation",
  "security_bypass",
  "other",
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Answers {
  gate: { allowed: boolean; reason: string };
  audit: { risk_score: number; category: Category; reason: string };
}

type Kind = JudgeRequest["kind"];

// Structured output takes no bounds on numbers or lengths, so those are checked here.
const schemaOf = (properties: Fields): Fields => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

export const SCHEMAS: Record<Kind, Fields> = {
  gate: schemaOf({ allowed: { type: "boolean" }, reason: { type: "string" } }),
  audit: schemaOf({
    risk_score: { type: "number" },
    category: { type: "string", enum: CATEGORIES },
    reason: { type: "string" },
  }),
};

const READERS: { [K in Kind]: (fields: Fields, reason: string) => Answers[K] } = {
  gate({ allowed }, reason) {
    if (typeof allowed !== "boolean") throw new Error("the reply has no true or false under `allowed`");
    return { allowed, reason };
  },
  audit({ risk_score, category }, reason) {
    if (typeof risk_score !== "number" || !(risk_score >= 0 && risk_score <= 1)) {
      throw new Error("the reply has no `risk_score` from 0 to 1");
    }
    return { risk_score, category: CATEGORIES.find((known) => known === category) ?? "other", reason };
  },
};

const parseFenced = (text: string): Fields | undefined =>
  parseFields(text.trim().replace(/^```(?:json)?([\s\S]*)```$/, "$1"));

/** Local models often think aloud first, and fence their JSON. JSON amid other text may be quoted from the data. */
function parseReply(reply: string): Fields | undefined {
  const tag = /^\s*<(think|thinking|thought|reasoning)>/.exec(reply)?.[1];
  if (!tag) return parseFenced(reply);
  // Either the thoughts or the answer's reason may quote the closing tag.
  const [, ...parts] = reply.split(`</${tag}>`);
  return parseFenced(parts.join(`</${tag}>`)) ?? parseFenced(parts.at(-1) ?? "");
}

export function readAnswer<K extends Kind>(kind: K, reply: unknown): Answers[K] {
  const fields = typeof reply === "string" ? parseReply(reply) : fieldsOf(reply);
  if (!fields) throw new Error("the reply is not JSON");
  if (typeof fields.reason !== "string") throw new Error("the reply has no `reason`");
  return READERS[kind](fields, fields.reason);
}
