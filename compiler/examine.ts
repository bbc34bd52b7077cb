import { defaultsFolder, type Layer } from "../runtime/layers/index.js";
import { type Diagnostic, diagnose, inReadingOrder } from "./diagnostic.js";
import type { Check, CheckedRule, Subject } from "./lint/check.js";
import { type Filtered, withoutDisabled } from "./lint/disable-comments.js";
import { ESSENTIAL_CHECKS } from "./lint/errors/essential.js";
import { subjectOf } from "./lint/subject.js";
import { type LoadOptions, loadSources } from "./load/sources.js";
import { onlyLoosens } from "./merge/overrides.js";

export interface Examination {
  subject: Subject;
  diagnostics: Diagnostic[];
  disabled: Filtered["disabled"];
}

/** A file, folder or glob; or one of a repository's `.policyc/` folders, as the command line finds them. */
export type RulePath = string | Pick<Layer, "path" | "anchor" | "trusted">;

export const pathOf = (given: RulePath): string => (typeof given === "string" ? given : given.path);

/** Paths from the command line are trusted layers, in order, on the defaults alone. */
export const givenLayers = (paths: readonly RulePath[], { defaults = true } = {}): Layer[] => [
  ...(defaults ? [{ kind: "defaults" as const, path: defaultsFolder(), trusted: true }] : []),
  ...paths.map((path) => ({ kind: "given" as const, ...(typeof path === "string" ? { path, trusted: true } : path) })),
];

export const runChecks = (checks: readonly Check[], subject: Subject): Diagnostic[] =>
  checks.flatMap((check) => Array.from(check.run(subject), (problem) => diagnose(check, problem)));

/**
 * Loads and merges the layers, runs the essential checks, and then `checks` on the rules that passed those.
 * Only `checks` can be disabled by a comment. With any error, the subject's policy must not be enforced.
 */
export function examine(layers: readonly Layer[], checks: readonly Check[], options: LoadOptions = {}): Examination {
  const sources = loadSources(layers, options);
  const whole = subjectOf(sources);
  const essential = [...sources.diagnostics, ...runChecks(ESSENTIAL_CHECKS, whole)];
  const spoiled = new Set(essential.flatMap(({ rule, severity }) => (severity === "error" ? rule : [])));
  // What a missing list or file would have said is unknown, so examples and the like could only mislead.
  const isSound = ({ id, scope, previous, node }: CheckedRule): boolean =>
    !spoiled.has(id) &&
    (previous !== undefined || !onlyLoosens(node)) &&
    (sources.complete || scope.lists.bad.size === 0);
  const subject = { ...whole, rules: whole.rules.filter(isSound) };
  const { kept, disabled } = withoutDisabled(runChecks(checks, subject), sources.files);
  return { subject, diagnostics: inReadingOrder([...essential, ...kept], sources.files), disabled };
}
