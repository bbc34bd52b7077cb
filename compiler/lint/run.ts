import type { CompiledRule, Pattern } from "../../runtime/engine/compiled.js";
import { timeLimit } from "../../runtime/time-limit.js";
import { messageOf } from "../../runtime/user-error.js";
import { type Diagnostic, diagnose, hasErrors, inReadingOrder } from "../diagnostic.js";
import { hasWrittenTarget } from "../keys/matchers.js";
import { anchorsIn, scopesAt } from "../merge/policy.js";
import { analyseCosts, type DeepCheckOptions } from "../regex/deep-check.js";
import { acknowledged } from "./base/acknowledged.js";
import { BASE_CHECKS, FAULTS, LINT_CHECKS } from "./catalog.js";
import type { CheckedPolicy, CheckedRule, Examination } from "./check.js";
import type { LintCheck, LintContext } from "./context.js";
import { commentFaults } from "./dead/disable-comments.js";
import { withoutDisabled } from "./disable-comments.js";
import { atLevels, type Levels, levelsOf } from "./levels.js";
import { patternsOf } from "./run-rule.js";

const RESHAPING_KEYS = ["fields", "event_types", "from", "examples"];
const LEAST_LIMIT_MS = 30_000;
const LIMIT_FOR_A_RULE_MS = 500;

export interface RunOptions extends DeepCheckOptions {
  base?: CheckedPolicy | undefined;
  levels?: Levels | undefined;
}

export interface Report {
  checked: CheckedPolicy;
  diagnostics: Diagnostic[];
}

/** Adds the findings of every lint check to those of a build. */
export async function runLint(built: Examination, options: RunOptions): Promise<Report> {
  const { checked } = built;
  const { files, diagnostics: unreadable } = checked.sources;
  const { levels, faults } = levelsOf(checked, options.levels);
  const context = await contextOf(checked, options);
  const run = (checks: readonly LintCheck[]): Diagnostic[] =>
    checks.flatMap((check) => (levels.get(check.code) === "off" ? [] : runBounded(check, context)));

  const { kept, disabled } = withoutDisabled(run(LINT_CHECKS), files);
  // What could not be read would look as if it had been removed.
  const compared =
    options.base && unreadable.length === 0
      ? acknowledged(atLevels(weakenings(context, options.base), levels), files, options.base.sources.files)
      : [];
  const found = [...built.diagnostics, ...kept];

  // An error keeps checks from running, and what is weaker depends on the base.
  const occasional = new Set(BASE_CHECKS.map(({ code }) => code));
  const isBroken = hasErrors([...found, ...compared]);
  const codes = new Map(
    FAULTS.map(({ code }) => [code, !isBroken && !occasional.has(code) && levels.get(code) !== "off"]),
  );
  const own = [...new Set(checked.documents.map(({ file }) => file))];
  const comments = commentFaults(own, { disabled: [...built.disabled, ...disabled], codes });
  // The organisation's layer is linted where it is kept. Here it is reported only if it is broken.
  const documents = checked.documents.filter(({ layer }) => layer.kind === "organisation");
  const theirs = new Set(documents.map(({ file }) => file.name));
  const shown = [
    ...built.diagnostics
      .filter(({ file, severity }) => theirs.has(file) && severity === "error")
      .map(({ fix, ...rest }) => rest),
    ...[...atLevels([...found, ...comments], levels), ...compared].filter(({ file }) => !theirs.has(file)),
  ];
  return { checked, diagnostics: inReadingOrder([...shown, ...faults], files) };
}

/** The root and each nested layer's folder have a policy of their own, which is compared with what it was. */
function weakenings(context: LintContext, base: CheckedPolicy): Diagnostic[] {
  return anchorsIn([context, base]).flatMap((anchor) => {
    const here = { ...context, scopes: scopesAt(context, anchor), base: { ...base, scopes: scopesAt(base, anchor) } };
    return BASE_CHECKS.flatMap((check) => runBounded(check, here));
  });
}

/** Checks run a policy's regexes. One that stalls, though the analyser found no fault in it, must not hang the run. */
function runBounded(check: LintCheck, context: LintContext): Diagnostic[] {
  const guard = timeLimit(LEAST_LIMIT_MS + LIMIT_FOR_A_RULE_MS * context.rules.length);
  try {
    return guard(() => Array.from(check.run(context), (problem) => diagnose(check, problem)));
  } catch (error) {
    throw new Error(`the check ${check.code} did not finish: ${messageOf(error)}`, { cause: error });
  }
}

const regexesOf = (rule: CompiledRule): Pattern[] => [
  ...patternsOf(rule),
  ...(rule.fallback ?? []),
  ...[rule.from, ...(rule.allowlist ?? [])].flatMap((block) => block?.patterns ?? []),
];

async function contextOf(checked: CheckedPolicy, options: RunOptions): Promise<LintContext> {
  const patterns = checked.patterns.flatMap(({ translation }) => ("error" in translation ? [] : translation));
  const costOf = await analyseCosts(patterns, options);
  const inForce = new Set(checked.policy.rules.map(({ id }) => id));
  const isRunnable = ({ id, node, enabled, compiled }: CheckedRule): boolean =>
    enabled &&
    inForce.has(id) &&
    (hasWrittenTarget(node) || RESHAPING_KEYS.some((key) => node.get(key))) &&
    !regexesOf(compiled).some((pattern) => costOf(pattern).growth === "exponential");
  return { ...checked, runnable: checked.rules.filter(isRunnable), costOf, base: options.base, now: new Date() };
}
