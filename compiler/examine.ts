import type { Layer } from "../runtime/layers/layers.js";
import { type Diagnostic, diagnose, inReadingOrder } from "./diagnostic.js";
import type { Check, CheckedPolicy, CheckedRule, Examination } from "./lint/check.js";
import { checkedPolicyOf } from "./lint/checked-policy.js";
import { withoutDisabled } from "./lint/disable-comments.js";
import { ESSENTIAL_CHECKS } from "./lint/errors/essential.js";
import { type LoadOptions, loadSources } from "./load/sources.js";
import { onlyLoosens } from "./merge/overrides.js";
import { mergePolicy } from "./merge/policy.js";

const runChecks = (checks: readonly Check[], checked: CheckedPolicy): Diagnostic[] =>
  checks.flatMap((check) => Array.from(check.run(checked), (problem) => diagnose(check, problem)));

/**
 * Loads and merges the layers, runs the essential checks, and then `checks` on the rules that passed those.
 * Only `checks` can be disabled by a comment. With any error, the policy must not be enforced.
 */
export function examine(layers: readonly Layer[], checks: readonly Check[], options: LoadOptions = {}): Examination {
  const sources = loadSources(layers, options);
  const whole = checkedPolicyOf(mergePolicy(sources));
  const essential = [...sources.diagnostics, ...runChecks(ESSENTIAL_CHECKS, whole)];
  const faulty = new Set(essential.flatMap(({ rule, severity }) => (severity === "error" ? rule : [])));
  // A rule with an error, or that may use a list from a missing file, is checked no further: the reports would mislead.
  const isSound = ({ id, scope, previous, node }: CheckedRule): boolean =>
    !faulty.has(id) &&
    (previous !== undefined || !onlyLoosens(node)) &&
    (sources.complete || scope.lists.bad.size === 0);
  const checked = { ...whole, rules: whole.rules.filter(isSound) };
  const { kept, disabled } = withoutDisabled(runChecks(checks, checked), sources.files);
  return { checked, diagnostics: inReadingOrder([...essential, ...kept], sources.files), disabled };
}
