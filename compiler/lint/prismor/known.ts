import { isEffectField } from "../../../runtime/engine/fields.js";
import { TARGET_KEYS } from "../../keys/matchers.js";
import type { SourceNode } from "../../source/node.js";
import { closest } from "../../suggest.js";

/** Prismor's settings that policyc does not act on. */
export const PRISMOR_SETTINGS: readonly string[] = `
  agent_connections agent_controls allow_project_policy block_categories cloak_patterns conditions copilot_studio
  data_boundary execution_target_action identity inspect_execution_targets inventory mcp_transport_action outputs pii
  prompt_guardrails repo_exemptions rule_exemptions sandbox selection subject_controls supply_chain_install_check
  supply_chain_transitive_scan tool_denies tool_tags`
  .trim()
  .split(/\s+/);

export const PRISMOR_JUDGE_KEYS: readonly string[] = ["enabled", "mode", "low_threshold", "high_threshold", "fields"];

/** Our key that `key` is a slip for. Prismor's own keys are no slips. */
export const slipFor = (key: string, ours: object, theirs: readonly string[]): string | undefined =>
  Object.hasOwn(ours, key) || theirs.includes(key) ? undefined : closest(key, Object.keys(ours));

const FLOOR_IDS = `
  agent-config-tampering agent-config-tampering-path prismor-self-edit audit-trail-tampering memory-integrity-mismatch
  destructive-command secret-exfiltration rce-canary privilege-escalation dos-resource-exhaustion tool-category-crossover`
  .trim()
  .split(/\s+/);

const FLOOR_CATEGORIES = `
  destructive_command secret_exfiltration remote_execution rce_canary privilege_escalation dos_resource_exhaustion
  lethal_trifecta`
  .trim()
  .split(/\s+/);

const OUR_TARGETS = TARGET_KEYS.filter((key) => key !== "patterns");
const OUR_KEYS = [...OUR_TARGETS, "from", "examples", "message", "fallback", "on_doubt", "floor"];

/** It has all that Prismor requires of a rule, and nothing that only policyc knows. */
export const isPrismorRule = (rule: SourceNode): boolean =>
  ["title", "category", "severity", "event_types"].every((key) => rule.get(key)) &&
  !OUR_KEYS.some((key) => rule.get(key)) &&
  !rule.list("fields").some(({ text }) => isEffectField(text));

export const isOnPrismorsFloor = (rule: SourceNode): boolean =>
  FLOOR_IDS.includes(rule.get("id")?.text ?? "") || FLOOR_CATEGORIES.includes(rule.get("category")?.text ?? "");
