// Each check's level, from `settings.lint` and from the caller.
import { UserError } from "../../runtime/user-error.js";
import { type Diagnostic, diagnose } from "../diagnostic.js";
import { LINT_LEVELS } from "../schema/settings.js";
import { closest } from "../suggest.js";
import { BASE_CHECKS, FAULTS } from "./catalog.js";
import type { CheckedPolicy } from "./check.js";
import { badSetting } from "./errors/bad-setting.js";
import { BUILD_FAULTS } from "./errors/index.js";

export type Level = (typeof LINT_LEVELS)[number];
export type Levels = Readonly<Record<string, Level>>;

const rankOf = (level: string): number => LINT_LEVELS.indexOf(level as Level);

function whyBad(code: string, level: string): string | undefined {
  const fault = FAULTS.find((known) => known.code === code);
  if (fault === undefined) {
    const codes = FAULTS.map((known) => known.code);
    const meant = closest(code, codes);
    return `there is no check \`${code}\`${meant ? `; did you mean \`${meant}\`?` : ""}`;
  }
  if (rankOf(level) < 0) return `the level of \`${code}\` must be one of ${LINT_LEVELS.join(", ")}`;
  const failsBuild = fault.severity === "error" && BUILD_FAULTS.includes(fault);
  return failsBuild && level !== "error" ? `\`${code}\` fails a build, so it is always an error` : undefined;
}

/** `faults` are those of the settings. Throws for a fault in `given`, which wins over the settings. */
export function levelsOf(
  { scopes }: CheckedPolicy,
  given: Levels = {},
): { levels: Map<string, Level>; faults: Diagnostic[] } {
  const levels = new Map<string, Level>();
  const faults: Diagnostic[] = [];
  // A change must not be able to hide that it weakens the policy, nor a team go below its organisation's level.
  const lowest = new Map<string, Level>(BASE_CHECKS.map(({ code, severity }) => [code, severity]));
  for (const { root, layer } of scopes.flatMap(({ state }) => state.layer.documents)) {
    for (const [code, { text, headSpan }] of root.get("settings")?.get("lint")?.entries ?? []) {
      const least = lowest.get(code) ?? "off";
      const message =
        whyBad(code, text) ??
        (rankOf(text) < rankOf(least) ? `this policy cannot set \`${code}\` below ${least}` : undefined);
      if (message) faults.push(diagnose(badSetting, { span: headSpan, message }));
      else levels.set(code, text as Level);
      if (!message && layer.kind === "organisation") lowest.set(code, text as Level);
    }
  }
  for (const [code, level] of Object.entries(given)) {
    const why = whyBad(code, level);
    if (why) throw new UserError(why);
    levels.set(code, level);
  }
  return { levels, faults };
}

export const atLevels = (diagnostics: readonly Diagnostic[], levels: ReadonlyMap<string, Level>): Diagnostic[] =>
  diagnostics.flatMap((diagnostic) => {
    const severity = levels.get(diagnostic.code) ?? diagnostic.severity;
    return severity === "off" ? [] : { ...diagnostic, severity };
  });
