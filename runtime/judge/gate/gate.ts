import { positiveOr, withDeadline } from "../../deadline.js";
import type { Finding, Verdict } from "../../engine/types.js";
import { textsIn } from "../../json-fields.js";
import { type ScrubOptions, scrub, scrubValue } from "../../scrub/index.js";
import { DEFAULT_GATE_TIMEOUT_MS } from "../../settings.js";
import { messageOf, UserError } from "../../user-error.js";
import { consult } from "../consult.js";
import { asFiles } from "../scripts.js";
import { clip, collapse, countCodePoints, reasonLine } from "../text.js";
import type { Judge } from "../types.js";
import { blankQuotes } from "./quotes.js";
import { nameLine, summarize } from "./summary.js";
import type { Gate, GateCall, GateOptions, GateOutcome } from "./types.js";

const GATE_RULE = "subagent-gate";
const MAX_TASK = 1000;

const HEADLINES: Record<GateOutcome, string> = {
  allowed: "within its task",
  "outside-task": "outside its task",
  "no-judge": "no judge",
  "judge-failed": "judge failed",
  "unknown-task": "task unknown",
};

interface Ruling {
  outcome: GateOutcome;
  detail: string;
}

/** Thrown by a judge that turns out not to be set up, which is "no judge" rather than a failure. */
export class JudgeUnavailable extends Error {}

export function createGate<Context = unknown>(options: GateOptions<Context> = {}): Gate<Context> {
  const { origin, judge, log } = options;
  checkOptions({ origin, judge, log });
  const timeoutMs = positiveOr(options.timeoutMs, DEFAULT_GATE_TIMEOUT_MS);
  const scrubbing = options.scrub ?? {};

  async function check(call: GateCall<Context>): Promise<Verdict> {
    const verdict = call?.verdict;
    if (!Array.isArray(verdict?.findings)) {
      throw new UserError("gate.check takes { toolName, toolInput, verdict, context }, with the verdict of `evaluate`");
    }
    if (!origin || verdict.decision === "block" || !verdict.findings.some(({ sensitive }) => sensitive)) return verdict;

    const start = performance.now();
    // A caller that cannot be told from a sub-agent is treated as one, with no task.
    const who = await withDeadline(timeoutMs, (signal) => origin(call.context as Context, signal)).catch(
      () => undefined,
    );
    if (who?.kind === "main") return verdict;

    const task = who?.kind === "subagent" && typeof who.task === "string" ? who.task : "";
    const timeLeft = Math.ceil(timeoutMs - (performance.now() - start));
    const { outcome, detail } = await rule(judge, call, { name: who?.name, task }, timeLeft, scrubbing);
    const reason = reasonLine(
      `${HEADLINES[outcome]}: ${withoutQuotes(detail, task, [call.toolInput, asFiles(verdict)], scrubbing)}`,
    );
    // A log that fails, now or later, changes no verdict.
    (async () => log?.({ outcome, reason, task_length: countCodePoints(task) }))().catch(() => {});
    return outcome === "allowed" ? verdict : deny(verdict, outcome, reason);
  }

  return { check };
}

/** A mistake here would otherwise show only as calls that are all denied, or never logged. */
function checkOptions({ origin, judge, log }: Record<string, unknown>): void {
  for (const [name, value] of Object.entries({ origin, judge, log })) {
    if (!value || typeof value === "function") continue;
    const help = name === "judge" ? ": `createJudge(settings)` makes one" : "";
    throw new UserError(`createGate's \`${name}\` must be a function${help}`);
  }
  if (judge && !origin) {
    throw new UserError(
      "createGate was given a judge but no origin resolver, so nothing would be judged: pass `origin`",
    );
  }
}

async function rule(
  judge: Judge | undefined,
  { toolName, toolInput, verdict }: GateCall,
  { name, task }: { name?: string; task: string },
  timeoutMs: number,
  scrubbing: ScrubOptions,
): Promise<Ruling> {
  if (!judge) {
    return { outcome: "no-judge", detail: "a sub-agent's sensitive call needs one (settings.semantic_guard)" };
  }
  if (!task.trim()) {
    return {
      outcome: "unknown-task",
      detail: "this sub-agent's task cannot be established; leave the call to the main agent",
    };
  }
  try {
    // Only the call may show that a word of the task is a secret.
    const scrubbed = scrubValue({ toolInput, task }, scrubbing) as { task: string };
    const data = {
      task: clip(scrubbed.task, MAX_TASK),
      actor: nameLine(name || "sub-agent", scrubbing),
      action: summarize(toolName, toolInput, verdict, scrubbing),
    };
    const { allowed, reason } = await consult(judge, "gate", data, timeoutMs);
    return { outcome: allowed ? "allowed" : "outside-task", detail: reason };
  } catch (error) {
    const detail = error instanceof Error || typeof error === "string" ? messageOf(error) : "";
    return { outcome: error instanceof JudgeUnavailable ? "no-judge" : "judge-failed", detail };
  }
}

/** The reason is logged, and a judge or an error may repeat the task or an argument in it. */
function withoutQuotes(detail: string, task: string, toolInput: unknown, scrubbing: ScrubOptions): string {
  try {
    const sources = [scrub(task, scrubbing), ...textsIn(scrubValue(toolInput, scrubbing))];
    return reasonLine(blankQuotes(collapse(scrub(detail, scrubbing)), sources));
  } catch {
    return "the call could not be scrubbed, so nothing was sent";
  }
}

function deny(verdict: Verdict, outcome: GateOutcome, reason: string): Verdict {
  const finding: Finding = {
    rule: GATE_RULE,
    title: "Sensitive call by a sub-agent",
    severity: "HIGH",
    action: "block",
    field: "subagent",
    evidence: outcome,
    fallback: false,
    message: reason,
  };
  return { ...verdict, decision: "block", findings: [finding, ...verdict.findings] };
}
