import { isWithin } from "../../runtime/layers/policy-files.js";
import { findWorkspace } from "../../runtime/layers/workspace.js";
import type { RulePath } from "../load/given-layers.js";
import { policyAt, policyHoldersAt } from "../load/revision.js";
import { foundPaths, rulePaths } from "./rule-paths.js";

/** The layers now, and those to look for at `base`. These include layers since deleted, so that their loss shows. */
export function comparedPaths(
  given: readonly string[],
  base: string | undefined,
): Record<"now" | "earlier", readonly RulePath[]> {
  if (given.length > 0 || base === undefined) return { now: rulePaths(given), earlier: given };
  const cwd = process.cwd();
  const holders = policyHoldersAt(base, findWorkspace(cwd));
  const earlier = foundPaths(holders.filter((holder) => isWithin(holder, cwd) || isWithin(cwd, holder)));
  if (earlier.length > 0) return { now: foundPaths(), earlier };
  const hadRules = policyAt(base, ["rules"]).layers.some((layer) => layer.path === "rules");
  return { now: hadRules ? [] : rulePaths([]), earlier: ["rules"] };
}
