import type { Adapter, Answer, Envelope, Payload } from "../agents/adapter.js";
import { callEvents } from "../agents/call.js";
import { SUBAGENTS } from "../agents/common/subagents.js";
import { parsePayload } from "../agents/payload.js";
import { senderOf } from "../agents/registry.js";
import { answerFor, replyTo, unattended } from "../agents/reply.js";
import { positiveOr } from "../deadline.js";
import type { Place } from "../engine/places.js";
import type { Verdict } from "../engine/types.js";
import { policycHome } from "../home.js";
import { mayBeSubagent } from "../judge/gate/subagents.js";
import { isInsideJudge, JUDGE_MARKER_REASON } from "../judge/markers.js";
import { findWorkspace } from "../layers/index.js";
import { appendToLog, type LogEntry, redactCall } from "../log/index.js";
import { DEFAULT_GATE_TIMEOUT_MS } from "../settings.js";
import { timeLimit } from "../time-limit.js";
import { messageOf } from "../user-error.js";
import { evaluateCall } from "./evaluate.js";
import { FAILURE_OPENING, type HookFailure, step } from "./failure.js";
import { LOG_LIMIT_MS, SELF_TEST_SESSION, timeLeftMs } from "./limits.js";
import { policiesAt, policiesFor } from "./policies.js";
import { type HookPolicy, lastScrubSettings } from "./policy-cache.js";
import { foldersOf, noteSessionStart } from "./session.js";

export type GateModule = typeof import("../judge/hook-gate.js");

export interface HookOptions {
  adapter: Adapter;
  /** It runs from a project's settings, perhaps beside a hook in the user's. */
  project?: boolean;
  loadGate(): GateModule | Promise<GateModule>;
}

export interface Outcome {
  reply?: object;
  notice?: string;
}

/** One firing of the hook. It keeps what it learns as it goes, so that a failure at any step is answered and logged. */
export class HookCall {
  /** The session's, once it has loaded. */
  policy?: HookPolicy;
  private sender: Adapter;
  private payload: Payload = {};
  private envelope?: Envelope = { phase: "pre", input: null };
  private answer: Answer = { decision: "allow", reason: "" };
  private notices: string[] = [];
  private isUnattended = false;
  private known: Pick<LogEntry, "events" | "policy_hash" | "findings" | "doubts"> & Partial<LogEntry> = {
    events: [],
    policy_hash: "",
    findings: [],
    doubts: [],
  };

  constructor(private readonly options: HookOptions) {
    this.sender = options.adapter;
  }

  /** `allowTime` moves the deadline, for a wait that the settings ask for. */
  async judge(text: string, allowTime: (milliseconds: number) => void): Promise<void> {
    const home = policycHome();
    this.payload = await step("payload", () => parsePayload(text));
    this.sender = senderOf(this.options.adapter, this.payload);
    const { sender, payload } = this;
    const envelope = sender.read(payload);
    this.envelope = envelope;
    if (isInsideJudge(process.env)) this.answer = { decision: "block", reason: JUDGE_MARKER_REASON };
    else if (envelope === undefined) noteSessionStart(sender, payload);
    if (envelope === undefined || isInsideJudge(process.env)) return;

    const startedIn = sender.startsHooksInRoot && process.cwd();
    const { cwd, root, userHome } = await step("payload", () => foldersOf(sender, envelope, startedIn));
    const place = { cwd, home: userHome, workspace: findWorkspace(root, home) };
    Object.assign(this.known, place);
    const inTime = timeLimit(timeLeftMs());
    const events = await step("payload", () => inTime(() => callEvents(sender, envelope, place, payload)));
    for (const event of events) if (sender.typesUnseen && event.type === "shell") event.unseen_input = true;
    this.known.events = events;

    const policies = await step("policy", () => policiesFor([root, ...events.map((it) => it.cwd ?? cwd)], home));
    [this.policy] = policies;
    const settings = this.policy?.settings ?? {};
    this.known.policy_hash = this.policy?.hash ?? "";
    const places: Place[] = [];
    let verdict = evaluateCall(events, policies, userHome, places);
    const reached = await step("policy", () => policiesAt(places, policies));
    if (reached.length > 0) verdict = evaluateCall(events, [...policies, ...reached], userHome);
    this.notices = [...policies, ...reached].flatMap(({ notices }) => notices);

    const subagents = SUBAGENTS[sender.name];
    const gateCall = { agent: sender.name, subagents, payload, home, settings };
    if (settings.subagent_gate?.enabled && envelope.phase !== "pre") {
      (await this.options.loadGate()).recordSubagentTask(gateCall);
    } else if (settings.subagent_gate?.enabled && needsJudge(verdict) && mayBeSubagent(subagents, payload)) {
      allowTime(positiveOr(settings.subagent_gate.timeout_ms, DEFAULT_GATE_TIMEOUT_MS));
      const { judgeHookCall } = await this.options.loadGate();
      verdict = await judgeHookCall({
        ...gateCall,
        toolName: envelope.toolName ?? "",
        toolInput: envelope.input,
        verdict,
      });
    }
    const { findings, doubts, error } = verdict;
    Object.assign(this.known, { findings, doubts, error });
    this.isUnattended = verdict.decision === "ask" && (await sender.isAttended?.()) === false;
    const call = { ...this.known, input: envelope.input };
    // A reason is shown and stored by the agent, so it quotes the call as the log does.
    this.answer = answerFor(
      verdict.decision === "allow" ? verdict : { ...verdict, ...redactCall(call, settings.scrub) },
    );
  }

  fail({ message }: HookFailure): void {
    this.known.error = message;
    this.answer = { decision: "block", reason: `${FAILURE_OPENING}: ${message}` };
  }

  /** Logs the call, and gives its reply. */
  finish(): Outcome {
    const { envelope, sender, payload, options } = this;
    const unlogged = envelope && !isInsideJudge(process.env) ? this.log(envelope) : undefined;
    const notice = [...new Set([...this.notices, unlogged ?? ""])].join("\n").trim() || undefined;
    if (envelope?.phase !== "pre") return { reply: options.adapter.acknowledge?.(envelope?.phase), notice };
    const answer = this.isUnattended ? unattended(this.answer) : this.answer;
    return { reply: replyTo(options.adapter, sender, payload, { ...answer, notice }), notice };
  }

  private log({
    sessionId = "unknown",
    phase,
    agentId,
    toolName = "",
    toolUseId,
    input,
  }: Envelope): string | undefined {
    const entry: LogEntry = {
      session_id: sessionId,
      phase,
      agent: this.sender.name,
      agent_id: agentId,
      self_test: sessionId === SELF_TEST_SESSION || undefined,
      tool_name: toolName,
      tool_use_id: toolUseId,
      input: input ?? null,
      decision: this.answer.decision,
      ...this.known,
    };
    const route = `${this.options.adapter.name}${this.options.project ? "/project" : ""}`;
    // Probes of a user's and a project's hook are calls of their own.
    const options = {
      home: policycHome(),
      settings: this.policy?.settings,
      route: entry.self_test ? undefined : route,
    };
    try {
      const scrub = this.policy ? undefined : lastScrubSettings(options.home);
      appendToLog(entry, { ...options, scrub, guard: timeLimit(LOG_LIMIT_MS) });
      return undefined;
    } catch (error) {
      return `policyc could not write its event log under ${options.home} (${messageOf(error)}). The verdict stands, but this call is not recorded.`;
    }
  }
}

const needsJudge = ({ decision, findings }: Verdict): boolean =>
  decision !== "block" && findings.some((finding) => finding.sensitive);
