import { readFileSync } from "node:fs";
import { loadForCache } from "../../compiler/policy/cache-entry.js";
import { attempt } from "../../runtime/attempt.js";
import { policycHome } from "../../runtime/home.js";
import { COMPILER_EXITS } from "../../runtime/hook/policies.js";
import { cacheFile } from "../../runtime/hook/policy-cache.js";
import { findLayers } from "../../runtime/layers/index.js";
import { printable } from "../../runtime/printable.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { writeAtomically } from "../../runtime/write-atomically.js";

/** Prints a folder's compiled policy for the hook that asked, or why there is none. Stdin names the workspace. */
export function printHookPolicy(folder: string): void {
  try {
    process.stdout.write(compileAndCache(folder));
  } catch (error) {
    const cause = messageOf(error).replace(/^the policy does not load\s*/, "");
    process.stdout.write(cause.split("\n").map(printable).join("\n"));
    process.exitCode = COMPILER_EXITS[error instanceof UserError ? "policy" : "crash"];
  }
}

function compileAndCache(folder: string): Buffer {
  const stack = findLayers(folder, {}, readFileSync(0, "utf8") || undefined);
  const { entry } = loadForCache({ stack }, { layers: stack.layers }, ({ notices, warnings }) => [
    ...notices,
    ...warnings.map((warning) => `policyc: ${warning}`),
  ]);
  // On a full disk the hook is slower, and as safe.
  attempt(() => writeAtomically(cacheFile(policycHome(), stack.layers), entry));
  return entry;
}
