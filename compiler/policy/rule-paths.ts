import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { ancestorsOf, isRepository } from "../../runtime/layers/git.js";
import { anchorOf } from "../../runtime/layers/layers.js";
import { isFolder, isWithin, policyFilesIn } from "../../runtime/layers/policy-files.js";
import {
  findWorkspace,
  policyHoldersBeneath,
  WORKSPACE_POLICY,
  workspacePolicyOf,
} from "../../runtime/layers/workspace.js";
import { UserError } from "../../runtime/user-error.js";
import type { RulePath } from "../load/given-layers.js";

const MAX_SEARCHED_FILES = 5_000_000;

/** The PATH of `build`, `lint` and `test`. */
export function rulePaths(given: readonly string[]): readonly RulePath[] {
  const paths = given.length > 0 ? given : foundPaths();
  if (paths.length > 0) return paths;
  throw new UserError("there is no .policyc/ or rules/ here. Name your policy files, or run `policyc init`.");
}

/** Each `.policyc/` from the workspace's root down to this folder, and those beneath it. `more` adds folders. */
export function foundPaths(more: readonly string[] = [], cwd: string = process.cwd()): RulePath[] {
  const rules = join(cwd, "rules");
  const workspace = findWorkspace(cwd);
  const above = ancestorsOf(cwd).filter((folder) => isWithin(folder, workspace) && holdsPolicy(folder));
  const hasOwn = workspacePolicyOf(cwd) !== undefined;
  if (!hasOwn && existsSync(rules) && (above.length === 0 || policyFilesIn(rules).length > 0)) return ["rules"];
  const beneath = hasOwn || above.length > 0 || isRepository(workspace) ? holdersBeneath(cwd, workspace) : [];
  const holders = [...new Set([...above, ...beneath, ...more])].sort();
  // An empty `.policyc/` is passed on, so that the loader says that it holds no policy.
  if (holders.length === 0) return hasOwn ? [WORKSPACE_POLICY] : [];
  return holders.map((holder) => ({
    path: relative(cwd, join(holder, WORKSPACE_POLICY)),
    anchor: anchorOf(holder, workspace),
    // The result is for calls made in this folder, so a layer beneath it may only add rules.
    trusted: isWithin(cwd, holder),
  }));
}

function holdsPolicy(folder: string): boolean {
  const path = workspacePolicyOf(folder);
  return path !== undefined && isFolder(path) && policyFilesIn(path).length > 0;
}

/** Leaves out nested repositories, which check their own policies. */
function holdersBeneath(cwd: string, workspace: string): string[] {
  const budget = { entries: MAX_SEARCHED_FILES };
  const holders = policyHoldersBeneath([cwd], budget);
  if (budget.entries < 0) {
    throw new UserError(`${cwd} holds more than ${MAX_SEARCHED_FILES} files. Name your policy files.`);
  }
  return holders.filter((holder) => findWorkspace(holder) === workspace && holdsPolicy(holder));
}
