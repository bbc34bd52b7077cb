import type { Fault } from "../diagnostic.js";
import { allowlistWidened } from "./base/allowlist-widened.js";
import { floorTouched } from "./base/floor-touched.js";
import { modelChanged } from "./base/model-changed.js";
import { ruleDisabled } from "./base/rule-disabled.js";
import { ruleRemoved } from "./base/rule-removed.js";
import { ruleSoftened } from "./base/rule-softened.js";
import { settingSoftened } from "./base/setting-softened.js";
import type { LintCheck } from "./context.js";
import { allowlistExcusesAll } from "./dead/allowlist-excuses-all.js";
import { allowlistExpired } from "./dead/allowlist-expired.js";
import { allowlistUnknownRule } from "./dead/allowlist-unknown-rule.js";
import { allowlistWithoutReason } from "./dead/allowlist-without-reason.js";
import { disableWithoutReason, unusedDisable } from "./dead/disable-comments.js";
import { misplacedWord } from "./dead/misplaced-word.js";
import { noExamples } from "./dead/no-examples.js";
import { shadowedRule } from "./dead/shadowed-rule.js";
import { unusedList } from "./dead/unused-list.js";
import { exponentialRegex } from "./errors/exponential-regex.js";
import { BUILD_FAULTS } from "./errors/index.js";
import { evadable } from "./evadable/evadable.js";
import { blindUnderDoubt } from "./fails-open/blind-under-doubt.js";
import { missingOnDoubt } from "./fails-open/missing-on-doubt.js";
import { contentWithoutShell } from "./misleading/content-without-shell.js";
import { eitherNotBoth } from "./misleading/either-not-both.js";
import { flagsDemandBoth } from "./misleading/flags-demand-both.js";
import { listInPattern } from "./misleading/list-in-pattern.js";
import { loneExclusion } from "./misleading/lone-exclusion.js";
import { misspeltHostClass } from "./misleading/misspelt-host-class.js";
import { polynomialRegex } from "./slow/polynomial-regex.js";
import { matchesEmpty } from "./wide/matches-empty.js";
import { matchesInertText } from "./wide/matches-inert-text.js";
import { tooWide } from "./wide/too-wide.js";
import { unescapedDot } from "./wide/unescaped-dot.js";

export const BASE_CHECKS: readonly LintCheck[] = [
  ruleRemoved,
  ruleDisabled,
  ruleSoftened,
  allowlistWidened,
  floorTouched,
  settingSoftened,
  modelChanged,
];

const ofBuild = (severity: Fault["severity"]): Fault[] =>
  BUILD_FAULTS.filter((fault) => fault.severity === severity && fault !== exponentialRegex);

/** Every code, under its heading on the page of checks. */
export const GROUPS: Readonly<Record<string, readonly (Fault | LintCheck)[]>> = {
  Broken: ofBuild("error"),
  Slow: [exponentialRegex, polynomialRegex],
  "Too wide": [matchesEmpty, tooWide, unescapedDot, matchesInertText],
  Evadable: [evadable],
  "Fails open": [blindUnderDoubt, missingOnDoubt],
  Misleading: [eitherNotBoth, flagsDemandBoth, loneExclusion, contentWithoutShell, misspeltHostClass, listInPattern],
  Dead: [
    shadowedRule,
    misplacedWord,
    noExamples,
    unusedList,
    allowlistExpired,
    allowlistWithoutReason,
    allowlistUnknownRule,
    allowlistExcusesAll,
    unusedDisable,
    disableWithoutReason,
  ],
  "Weaker than the base": BASE_CHECKS,
  "Other notices": [...ofBuild("warning"), ...ofBuild("notice")],
};

export const FAULTS: readonly Fault[] = Object.values(GROUPS).flat();

/** What `lint` runs on every policy, beyond the checks of `build`. */
export const LINT_CHECKS: readonly LintCheck[] = FAULTS.filter(
  (fault): fault is LintCheck => "run" in fault && ![...BUILD_FAULTS, ...BASE_CHECKS].includes(fault),
);
