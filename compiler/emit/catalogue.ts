import { type CompiledPolicy, type CompiledRule, POLICY_FORMAT } from "../../runtime/engine/compiled.js";
import { DEFAULT_FIELD } from "../../runtime/engine/fields.js";
import {
  ACTIONS,
  type Action,
  EVENT_TYPES,
  type EventType,
  SEVERITIES,
  type Severity,
} from "../../runtime/engine/types.js";
import { settingOf } from "../merge/layers.js";
import type { MergedPolicy } from "../merge/policy.js";
import { literal, stringLiteral } from "./literal.js";
import { codeFile, type GeneratedFiles, jsonFile } from "./mark.js";

export interface CatalogueRule {
  id: string;
  title: string;
  severity: Severity;
  category: string;
  action: Action;
  mode: "enforce" | "observe";
  eventTypes: EventType[];
  fields: string[];
  floor: boolean;
  /** The file that last defines or changes the rule, named within its layer. */
  source: string;
}

/** A rule that stands in several forms: the one that decides most, and the rest. */
export type RuleForms = [CompiledRule, ...CompiledRule[]];

const weight = ({ action, observe }: CompiledRule): number => (observe ? -1 : ACTIONS.indexOf(action));

export function formsById({ rules }: CompiledPolicy): Map<string, RuleForms> {
  const byId = new Map<string, RuleForms>();
  for (const rule of rules) byId.set(rule.id, [...(byId.get(rule.id) ?? []), rule] as RuleForms);
  return byId;
}

export const strictest = (forms: RuleForms): CompiledRule =>
  forms.reduce((best, form) => (weight(form) > weight(best) ? form : best));

export function catalogueOf({ policy, scopes, sources }: MergedPolicy): CatalogueRule[] {
  const states = scopes.map(({ state }) => state).reverse();
  const egress = states[0] && (settingOf(states[0], "egress") ?? settingOf(states[0], "egress_allowlist"));
  const egressDocument = sources.layers
    .flatMap(({ documents }) => documents)
    .find(({ file }) => file === egress?.span.file);
  return Array.from(formsById(policy).values(), (forms) => {
    const { id, title, severity, category, action, observe, eventTypes, fields } = strictest(forms);
    const document = states.find(({ rules }) => rules.has(id))?.rules.get(id)?.document ?? egressDocument;
    return {
      id,
      title,
      severity,
      category,
      action,
      mode: observe ? "observe" : "enforce",
      eventTypes,
      fields: fields.length > 0 ? fields : [...new Set(eventTypes.map((type) => DEFAULT_FIELD[type]))],
      floor: forms.some(({ floor }) => floor),
      source: document?.source ?? "",
    };
  });
}

export const union = (words: readonly string[]): string => words.map(stringLiteral).join(" | ");

export const ruleIdType = (ids: readonly string[]): string =>
  `export type RuleId =${ids.map((id) => `\n  | ${stringLiteral(id)}`).join("") || " never"};`;

const CATALOGUE_RULE_TYPE = `export interface CatalogueRule {
  id: RuleId;
  title: string;
  severity: ${union(SEVERITIES)};
  category: string;
  action: ${union(ACTIONS)};
  mode: "enforce" | "observe";
  eventTypes: (${union(EVENT_TYPES)})[];
  fields: string[];
  floor: boolean;
  /** The file that last defines or changes the rule, named within its layer. */
  source: string;
}`;

/** These import nothing, so a console can take them alone. */
export const catalogueFiles = (rules: readonly CatalogueRule[]): GeneratedFiles =>
  new Map([
    codeFile("default-policy-rules.js", `export const rules = ${literal(rules)};`, "export default rules;"),
    codeFile(
      "default-policy-rules.d.ts",
      ruleIdType(rules.map(({ id }) => id)),
      CATALOGUE_RULE_TYPE,
      "export declare const rules: readonly CatalogueRule[];\nexport default rules;",
    ),
    jsonFile("default-policy-rules.json", { format: POLICY_FORMAT, rules }),
  ]);
