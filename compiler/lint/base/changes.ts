import type { CompiledRule } from "../../../runtime/engine/compiled.js";
import { historyOf, type RuleDefinition } from "../../merge/layers.js";
import { isEnabled } from "../../merge/rule.js";
import type { Scope } from "../../merge/scope.js";
import type { SourceSpan } from "../../source/file.js";
import type { CheckedPolicy } from "../check.js";
import type { LintContext } from "../context.js";
import { nameSpan } from "../places.js";

/** A rule as all layers together leave it. */
export interface RuleState extends RuleDefinition {
  scope: Scope;
  compiled: CompiledRule;
  enabled: boolean;
}

export interface RuleChange {
  before: RuleState;
  after: RuleState | undefined;
}

export function statesOf({ scopes }: CheckedPolicy): Map<string, RuleState> {
  const scope = scopes.at(-1);
  if (scope === undefined) return new Map();
  const stateOf = (rule: RuleDefinition): RuleState => ({
    ...rule,
    ...{ scope, compiled: scope.compile(rule), enabled: isEnabled(rule.merged) },
  });
  return new Map(Array.from(scope.state.rules, ([id, rule]) => [id, stateOf(rule)]));
}

/** Each rule that was in force at the base, beside what it is now. Dropping the defaults is a change of settings. */
export function ruleChanges(context: LintContext): RuleChange[] {
  if (context.base === undefined) return [];
  const now = statesOf(context);
  return [...statesOf(context.base).values()]
    .filter(({ id, enabled, document }) => enabled && (now.has(id) || document.examined))
    .map((before) => ({ before, after: now.get(before.id) }));
}

/** An earlier layer marks the rule `floor`, so a later one cannot weaken it. */
export const isHeldByFloor = (definition: RuleDefinition): boolean =>
  historyOf(definition).some(
    ({ previous, document }) =>
      previous?.merged.get("floor")?.value === true &&
      isEnabled(previous.merged) &&
      previous.document.layer.path !== document.layer.path,
  );

/** The span, if it lies in a file that is being examined. */
export const ownSpan = ({ documents }: CheckedPolicy, span: SourceSpan | undefined): SourceSpan | undefined =>
  documents.some(({ file }) => file === span?.file) ? span : undefined;

/** Only a line that still exists can be annotated: this is the nearest to something that is gone. */
export function survivingSpan({ documents, base }: LintContext, gone: SourceSpan): SourceSpan {
  const inFile = (checked: Pick<CheckedPolicy, "documents"> | undefined) =>
    checked?.documents.filter(({ file }) => file.name === gone.file.name) ?? [];
  const [same] = inFile({ documents });
  const rules = new Map(
    inFile({ documents }).flatMap(({ root }) => root.list("rules").map((rule) => [rule.get("id")?.text, rule])),
  );
  const next = inFile(base)
    .flatMap(({ root }) => root.list("rules"))
    .filter(({ span }) => span.start > gone.start)
    .map((rule) => rules.get(rule.get("id")?.text))
    .find(Boolean);
  const root = (same ?? documents.find(({ included }) => !included) ?? documents[0])?.root;
  if (next) return nameSpan(next);
  return root ? (root.get("rules")?.headSpan ?? nameSpan(root)) : gone;
}
