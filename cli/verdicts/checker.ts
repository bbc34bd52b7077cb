import { homedir } from "node:os";
import { resolve } from "node:path";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import type { PolicyEvent, Verdict } from "../../runtime/engine/types.js";
import { findLayers, workspaceFinder } from "../../runtime/layers/index.js";
import { regexGuard } from "../../runtime/regex-guard.js";
import type { VerdictOptions } from "./options.js";
import { prebuiltPolicy } from "./prebuilt-policy.js";

export interface Checker {
  policy: CompiledPolicy;
  /** With the type and places that the event leaves out. */
  complete(event: Partial<PolicyEvent>): PolicyEvent;
  /** Under the time limit. */
  check(event: Partial<PolicyEvent>): Verdict;
}

async function policyFor(cwd: string, { rules, defaults }: VerdictOptions): Promise<CompiledPolicy> {
  const prebuilt = rules === undefined && defaults ? prebuiltPolicy(findLayers(cwd).layers) : undefined;
  return prebuilt ?? (await import("../load-policy.js")).loadPolicy({ cwd, rules, defaults }).policy;
}

export async function createChecker(options: VerdictOptions): Promise<Checker> {
  const cwd = resolve(options.cwd ?? ".");
  const home = resolve(options.home ?? homedir());
  const policy = await policyFor(cwd, options);
  const [evaluate, guard] = [createEvaluator(policy), regexGuard()];
  const workspaceOf = workspaceFinder();

  function complete(event: Partial<PolicyEvent>): PolicyEvent {
    const given = event.cwd ?? cwd;
    const placed = { ...event, type: event.type ?? "shell", home: event.home ?? home };
    // The engine says what is wrong with a `cwd` that is no text.
    if (typeof given !== "string") return placed;
    const folder = resolve(
      cwd,
      given.replace(/^~(?=\/|$)/, () => String(placed.home)),
    );
    return { ...placed, cwd: folder, workspace: event.workspace ?? workspaceOf(folder) };
  }

  return { policy, complete, check: (event) => evaluate(complete(event), { guard }) };
}
