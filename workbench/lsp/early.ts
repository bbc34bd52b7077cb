import type { Diagnostic } from "../../compiler/diagnostic.js";
import type { Examination } from "../../compiler/lint/check.js";
import { atLevels, levelsOf } from "../../compiler/lint/levels.js";

/** What is known before lint has finished, at the levels that lint will give it. */
export const earlyDiagnostics = ({ checked, diagnostics }: Examination): Diagnostic[] =>
  atLevels(diagnostics, levelsOf(checked, undefined).levels);
