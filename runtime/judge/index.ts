export { type ScrubOptions, scrub } from "../scrub/index.js";
export type { JudgeSettings } from "../settings.js";
export { createGate } from "./gate/gate.js";
export type { Gate, GateCall, GateLogLine, GateOptions, GateOutcome, Origin } from "./gate/types.js";
export { createJudge, registerJudge } from "./registry.js";
export type { Judge, JudgeOptions, JudgeRequest } from "./types.js";
