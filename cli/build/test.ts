import { hasErrors } from "../../compiler/diagnostic.js";
import { examine } from "../../compiler/examine.js";
import { countDiagnostics, plural } from "../../compiler/format-text.js";
import { BUILD_CHECKS } from "../../compiler/lint/errors/index.js";
import { givenLayers, type RulePath } from "../../compiler/load/given-layers.js";
import { EXIT_FAULT } from "../../workbench/terminal/output.js";
import { reportDiagnostics } from "../report-diagnostics.js";

/** Returns the exit code. */
export function runTest(paths: readonly RulePath[], { defaults }: { defaults: boolean }): number {
  const { checked, diagnostics, disabled } = examine(givenLayers(paths, { defaults }), BUILD_CHECKS);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  reportDiagnostics(errors);

  const tested = checked.rules.filter(({ examples }) => examples.length > 0);
  const total = tested.reduce((sum, { examples }) => sum + examples.length, 0);
  const failed = [...errors, ...disabled.map(({ diagnostic }) => diagnostic)].filter(
    ({ code }) => code === "failing-example",
  );
  const untested = checked.rules.filter(({ examples, previous }) => examples.length === 0 && previous === undefined);
  const summary = [
    `${total - failed.length} of ${plural(total, "example")} passed, in ${plural(tested.length, "rule")}.`,
  ];
  if (untested.length > 0) summary.push(`${plural(untested.length, "rule")} without examples.`);
  if (errors.length > 0) summary.push(`${countDiagnostics(errors)}.`);
  console.log(summary.join(" "));
  return hasErrors(errors) ? EXIT_FAULT : 0;
}
