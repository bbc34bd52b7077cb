import type { Layer } from "../runtime/layers/layers.js";
import type { Diagnostic } from "./diagnostic.js";
import { examine } from "./examine.js";
import { BUILD_CHECKS } from "./lint/errors/index.js";
import { applyFixes } from "./lint/fix.js";
import type { Levels } from "./lint/levels.js";
import { type Report, type RunOptions, runLint } from "./lint/run.js";
import { givenLayers, type RulePath, withOrganisation } from "./load/given-layers.js";
import { policyAt } from "./load/revision.js";
import type { LoadOptions } from "./load/sources.js";

export interface LintOptions {
  /** What relative paths start from; the process's directory if left out. */
  cwd?: string;
  /** False leaves out the default policy. */
  defaults?: boolean;
  /** A git revision. What the policy does less than it did there is reported too. */
  base?: string;
  /** The organisation's layer, which comes before the paths. Only its errors are reported. */
  organisation?: string;
  /** By check code. These win over `settings.lint`. */
  levels?: Levels;
  /** Mends in the files what can be mended. */
  fix?: boolean;
  /** Called while regexes that were not met before are analysed, which can take a second each. */
  onProgress?: (done: number, total: number) => void;
}

export interface LintResult {
  /** What is wrong with the files as they are now. */
  diagnostics: Diagnostic[];
  /** What `fix` mended, placed as in the text before. */
  fixed: Diagnostic[];
  /** Errors that kept part of the base from being compared. */
  baseErrors: Diagnostic[];
}

/**
 * Finds faults in policy files, folders or globs, each a layer on those before.
 * Rejects if a path is missing or empty, or if git does not know `base`.
 */
export async function lint(paths: string | readonly string[], options: LintOptions = {}): Promise<LintResult> {
  const given = [paths].flat();
  return lintLayers({ now: given, earlier: given }, options);
}

/** `earlier` has the layers that the base may have had, such as one that was deleted since. */
export async function lintLayers(
  { now, earlier }: Record<"now" | "earlier", readonly RulePath[]>,
  options: LintOptions,
): Promise<LintResult> {
  const { cwd = process.cwd(), defaults = true, organisation, levels, onProgress } = options;
  const revision =
    options.base === undefined ? undefined : policyAt(options.base, earlier, { cwd, defaults, organisation });
  const base = revision && examine(revision.layers, [], { cwd, reader: revision.reader });

  const layers = withOrganisation(givenLayers(now, { defaults }), organisation);
  const settings = { cwd, onProgress, levels, base: base?.checked };
  const report = await lintOnce(layers, settings);
  const { diagnostics, fixed } = options.fix
    ? await applyFixes(report, (reader) => lintOnce(layers, { ...settings, reader }))
    : { ...report, fixed: [] };
  return { diagnostics, fixed, baseErrors: base?.diagnostics ?? [] };
}

export const lintOnce = async (layers: readonly Layer[], options: LoadOptions & RunOptions): Promise<Report> =>
  runLint(examine(layers, BUILD_CHECKS, options), options);
