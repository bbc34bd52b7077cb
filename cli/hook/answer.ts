import { runHook } from "../../runtime/hook/main.js";
import { adapterOf, type ManageOptions } from "./manage.js";

/** `policyc hook --agent NAME`: what the installed command line does, with a slower start. */
export async function answerCall(options: ManageOptions): Promise<never> {
  // The policy is compiled by another node, whose output a preloaded module would spoil.
  delete process.env.NODE_OPTIONS;
  await runHook({
    adapter: adapterOf(options),
    project: options.project,
    loadGate: () => import("../../runtime/judge/hook-gate.js"),
  });
  process.exit(0);
}
