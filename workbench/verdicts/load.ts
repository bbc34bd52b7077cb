import { loadForCache } from "../../compiler/policy/cache-entry.js";
import { type LoadedPolicy, loadPolicy, type PolicyChoice } from "../../compiler/policy/load.js";
import { attempt } from "../../runtime/attempt.js";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import { writeAtomically } from "../../runtime/write-atomically.js";
import { warnOnce } from "../terminal/output.js";
import type { Slot } from "./kept-policy.js";

const toldOf = ({ notices, warnings }: LoadedPolicy): string[] => [...notices, ...warnings];

/** For a command at a terminal: what the user should know of the policy goes to standard error. */
export function loadAndTell(choice: PolicyChoice, slot?: Slot): CompiledPolicy {
  const loaded = slot ? loadAndKeep(choice, slot) : loadPolicy(choice);
  warnOnce(toldOf(loaded));
  return loaded.policy;
}

function loadAndKeep(choice: PolicyChoice, slot: Slot): LoadedPolicy {
  const loaded = loadForCache(choice, slot, toldOf);
  // On a full disk the next run is slower, and as right.
  attempt(() => writeAtomically(slot.file, loaded.entry));
  return loaded;
}
