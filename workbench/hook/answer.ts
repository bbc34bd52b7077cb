import { answerStdin } from "../../runtime/hook/start/one-shot.js";
import { adapterOf, type ManageOptions } from "./manage.js";

/** `policyc hook --agent NAME`: what the installed command line does, with a slower start. */
export async function answerCall(options: ManageOptions): Promise<never> {
  await answerStdin({
    adapter: adapterOf(options),
    project: options.project,
    loadGate: () => import("../../runtime/judge/hook-gate.js"),
  });
  process.exit(0);
}
