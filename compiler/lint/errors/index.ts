import type { Fault } from "../../diagnostic.js";
import { LOAD_FAULTS } from "../../load/faults.js";
import type { Check } from "../check.js";
import { PRISMOR_NOTICES } from "../prismor/index.js";
import { ESSENTIAL_CHECKS } from "./essential.js";
import { exponentialRegex } from "./exponential-regex.js";
import { failingExample } from "./failing-example.js";
import { faultyModel } from "./faulty-model.js";
import { noFallbackMatch } from "./no-fallback-match.js";
import { QUICK_CHECKS } from "./quick.js";

/** What `build` and `test` pass to `examine`. */
export const BUILD_CHECKS: readonly Check[] = [
  ...QUICK_CHECKS,
  faultyModel,
  exponentialRegex,
  failingExample,
  noFallbackMatch,
  ...PRISMOR_NOTICES,
];

/** Every code that `build` can report. */
export const BUILD_FAULTS: readonly Fault[] = [...LOAD_FAULTS, ...ESSENTIAL_CHECKS, ...BUILD_CHECKS];
