import type { KeyObject } from "node:crypto";
import { positiveOr } from "../deadline.js";
import type { Answers } from "../judge/answers.js";
import { DEFAULT_BUDGET_MS } from "../judge/configured.js";
import { consult } from "../judge/consult.js";
import { reasonLine } from "../judge/text.js";
import type { Judge } from "../judge/types.js";
import { scrub } from "../scrub/index.js";
import type { Settings } from "../settings.js";
import { describeCall, describeTask } from "./question.js";
import { sealRecord } from "./records/chain.js";
import { contentOf } from "./records/content.js";
import { promptsBefore, type StoredCall } from "./store/calls.js";
import type { Sqlite } from "./store/sqlite.js";

const DEFAULT_WARN_THRESHOLD = 0.45;
const DEFAULT_BLOCK_THRESHOLD = 0.75;

export interface Auditor {
  store: Sqlite;
  judge: Judge;
  key: KeyObject;
  settings: Settings;
  signal?: AbortSignal;
}

export interface RatedCall {
  call: StoredCall;
  evidence: string;
  answer: Answers["audit"];
}

/** Throws when the judge fails or overruns its budget. */
export async function rateCall({ store, judge, settings, signal }: Auditor, call: StoredCall): Promise<RatedCall> {
  const { budget_ms, audit } = settings.semantic_guard ?? {};
  const scrubbing = settings.scrub ?? {};
  const evidence = describeCall(call, scrubbing);
  const task = audit?.include_task && describeTask(promptsBefore(store, call), scrubbing);
  const data = { ...(task && { task }), call: evidence };
  const answer = await consult(judge, "audit", data, positiveOr(budget_ms, DEFAULT_BUDGET_MS), signal);
  return { call, evidence, answer: { ...answer, reason: reasonLine(scrub(answer.reason, scrubbing)) } };
}

/** Stores the verdict, with its record if it is flagged. A call that already has a verdict keeps it. */
export function storeVerdict({ store, key, settings }: Auditor, rated: RatedCall, weight: number): "flagged" | "clean" {
  const guard = settings.semantic_guard ?? {};
  const { call, answer } = rated;
  const verdict = answer.risk_score >= (guard.warn_threshold ?? DEFAULT_WARN_THRESHOLD) ? "flagged" : "clean";
  const model = guard.model || guard.provider || "unknown";
  const auditedAt = new Date().toISOString();
  const blockThreshold = guard.block_threshold ?? DEFAULT_BLOCK_THRESHOLD;
  const fullCapture = guard.audit?.capture === "full";

  store.transaction(() => {
    const isNew = store.run(
      "INSERT OR IGNORE INTO judge_audit VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[call.event_id, call.session_id, call.event_index, call.ts, auditedAt],
      ...[verdict, answer.risk_score, answer.category, answer.reason, model],
    );
    store.run("DELETE FROM judge_failures WHERE event_id = ?", call.event_id);
    if (!isNew) return;
    if (weight !== 1) store.run("INSERT OR REPLACE INTO sample_weights VALUES (?, ?)", call.event_id, weight);
    if (verdict === "flagged") {
      sealRecord(store, call.event_id, contentOf({ ...rated, model, auditedAt, blockThreshold, fullCapture }), key);
    }
  });
  return verdict;
}

/** Sends the call to the back of the queue. */
export function storeFailure({ store }: Auditor, eventId: string, error: string): void {
  store.run("INSERT OR REPLACE INTO judge_failures VALUES (NULL, ?, ?, ?)", eventId, new Date().toISOString(), error);
}
