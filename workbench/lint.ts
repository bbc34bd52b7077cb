import { appendFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { Diagnostic } from "../compiler/diagnostic.js";
import { countDiagnostics, formatDiagnostics, plural } from "../compiler/format-text.js";
import { BASE_CHECKS, FAULTS } from "../compiler/lint/catalog.js";
import { formatAnnotations, formatSummary } from "../compiler/lint/formats/github.js";
import { formatJson } from "../compiler/lint/formats/json.js";
import { formatSarif } from "../compiler/lint/formats/sarif.js";
import { type LintResult, lintLayers } from "../compiler/lint.js";
import { repositoryOf } from "../compiler/load/revision.js";
import { comparedPaths } from "../compiler/policy/compared-paths.js";
import { isWithin, realPathOf } from "../runtime/layers/policy-files.js";
import { packageManifest } from "../runtime/package-root.js";
import { messageOf } from "../runtime/user-error.js";
import { EXIT_FAULT, wantsColour, warn } from "./terminal/output.js";
import { withProgress } from "./terminal/progress.js";

export interface LintFlags {
  format: "text" | "json" | "sarif" | "github";
  fix?: boolean;
  strict?: boolean;
  base?: string;
  organisation?: string;
  /** Each is `CODE=LEVEL`. */
  level?: string[];
  defaults: boolean;
}

const FORMATTERS: Record<LintFlags["format"], (result: LintResult) => string> = {
  text: (result) => {
    const listed = formatDiagnostics(result.diagnostics, { colour: wantsColour() });
    return `${listed}${listed && "\n"}${summaryOf(result)}\n`;
  },
  json: ({ diagnostics }) => formatJson(diagnostics),
  sarif: ({ diagnostics }) => formatSarif(fromRepositoryRoot(diagnostics), FAULTS, packageManifest().version),
  github: (result) => `${formatAnnotations(fromRepositoryRoot(result.diagnostics), isWeakening)}${summaryOf(result)}\n`,
};

export async function runLint(
  paths: readonly string[],
  { format, strict, level = [], ...options }: LintFlags,
): Promise<number> {
  const levels = Object.fromEntries(level.map((pair) => pair.split(/=(.*)/s)));
  const result = await withProgress((show) => {
    const onProgress = (done: number, total: number): void =>
      show(`Analysing ${plural(total, "new regular expression")} (the answers are cached): ${done} done`);
    return lintLayers(comparedPaths(paths, options.base), { ...options, levels, onProgress });
  });
  for (const { file, line, code } of result.baseErrors.slice(0, 1)) {
    warn([`policyc: the base is compared only in part, as it has an error: ${file}:${line} ${code}`]);
  }
  process.stdout.write(FORMATTERS[format](result));
  if (format === "github") writeJobSummary(result.diagnostics);
  const fails = ({ severity }: Diagnostic): boolean =>
    severity === "error" || (severity === "warning" && strict === true);
  return result.diagnostics.some(fails) ? EXIT_FAULT : 0;
}

function summaryOf({ diagnostics, fixed }: LintResult): string {
  const fixable = diagnostics.filter(({ fix }) => fix).length;
  return [
    ...(fixed.length > 0 ? [`Fixed ${plural(fixed.length, "problem")}.`] : []),
    `${countDiagnostics(diagnostics) || "No problems"}.`,
    ...(fixable > 0 ? [`--fix can mend ${fixable}.`] : []),
  ].join(" ");
}

const isWeakening = (code: string): boolean => BASE_CHECKS.some((check) => check.code === code);

/** GitHub finds a file only by its path from the root, without links. */
function fromRepositoryRoot(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const root = repositoryOf(process.cwd());
  return diagnostics.map((diagnostic) => {
    const path = realPathOf(resolve(diagnostic.file));
    return root && isWithin(path, root)
      ? { ...diagnostic, file: relative(root, path).split(sep).join("/") }
      : diagnostic;
  });
}

function writeJobSummary(diagnostics: readonly Diagnostic[]): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (file) appendFileSync(file, formatSummary(fromRepositoryRoot(diagnostics), isWeakening));
  } catch (error) {
    warn([`policyc: cannot write the job summary: ${messageOf(error)}`]);
  }
}
