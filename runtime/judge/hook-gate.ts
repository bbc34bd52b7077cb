import { appendFileSync, mkdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../caller.js";
import type { Verdict } from "../engine/types.js";
import type { Settings } from "../settings.js";
import { messageOf } from "../user-error.js";
import { configuredJudge } from "./configured.js";
import { createGate, JudgeUnavailable } from "./gate/gate.js";
import { type HookPayload, hookOrigin } from "./gate/hook-origin.js";
import type { GateCall, GateLogLine } from "./gate/types.js";
import type { Judge } from "./types.js";

export { recordSubagentTask } from "./gate/hook-origin.js";

export interface GatedHookCall extends HookPayload, Omit<GateCall, "context"> {
  settings: Settings;
  /** The caller's, for the judge's keys, gateway and proxy. */
  environment: Environment;
}

const MAX_LOG_BYTES = 1 << 20;

/** The gate as the settings describe it, for one call of an agent. It never rejects. */
export async function judgeHookCall(call: GatedHookCall): Promise<Verdict> {
  const { settings, home, toolName, toolInput, verdict } = call;
  if (!settings.subagent_gate?.enabled) return verdict;
  const gate = createGate({
    origin: hookOrigin,
    judge: settings.semantic_guard?.provider ? lazyJudge(call) : undefined,
    timeoutMs: settings.subagent_gate.timeout_ms,
    scrub: settings.scrub,
    log: (line) => appendLog(join(home, "judge"), line),
  });
  return gate.check({ toolName, toolInput, verdict, context: call });
}

/** A user's module loads only for a call that is judged, and within that call's deadline. */
function lazyJudge({ settings, home, environment }: GatedHookCall): Judge {
  return async (request) => {
    const judge = await configuredJudge(settings, home, { environment }).catch((error) => {
      throw new JudgeUnavailable(messageOf(error));
    });
    request.signal.throwIfAborted();
    return judge(request);
  };
}

function appendLog(folder: string, line: GateLogLine): void {
  const file = join(folder, "gate.jsonl");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  appendFileSync(file, `${JSON.stringify({ format: 1, ts: new Date().toISOString(), ...line })}\n`, { mode: 0o600 });
  if (statSync(file).size > MAX_LOG_BYTES) renameSync(file, join(folder, "gate.previous.jsonl"));
}
