import { loadPolicy, type PolicyChoice } from "../../compiler/policy/load.js";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import { warnOnce } from "../terminal/output.js";

/** For a command at a terminal: what the user should know of the policy goes to standard error. */
export function loadAndTell(choice: PolicyChoice): CompiledPolicy {
  const { policy, notices, warnings } = loadPolicy(choice);
  warnOnce([...notices, ...warnings]);
  return policy;
}
