import { createHash } from "node:crypto";
import type { LogRecord } from "../log/index.js";
import type { Selection } from "./selection.js";
import type { Sqlite } from "./store/sqlite.js";

const NOT_CALLS: readonly string[] = ["prompt", "tool_result", "memory"];

/** A tool call, seen before it ran, that the rules let through without a word. */
export const isAuditable = ({ phase, self_test, decision, findings, events, input, truncated }: LogRecord): boolean =>
  phase === "pre" &&
  !self_test &&
  // The log could not scrub it, and kept nothing that a judge could call clean.
  !(truncated && input === null) &&
  decision === "allow" &&
  findings.every(({ action, observed }) => action === "log" || observed) &&
  (events.length === 0 || events.some(({ type }) => !NOT_CALLS.includes(type)));

/** From 0 up to 1, and the same on every run and machine. */
export const drawOf = (eventId: string): number =>
  createHash("sha256").update(eventId).digest().readUInt32BE(0) / 2 ** 32;

export interface Sample {
  eligible: number;
  sampled: number;
  /** Sampled and not yet audited. */
  pending: number;
  /** Up to `max` of those, each with the share of an ordinary sampled call that it stands for. */
  batch: { event_id: string; weight: number }[];
}

const ELIGIBLE = `
  WITH eligible AS (
    SELECT event_id, draw, iif(doubts IS NULL, ?2, ?3) AS rate FROM events
    WHERE ts >= ?1 AND draw IS NOT NULL AND (?4 IS NULL OR instr(workspace || '/', ?4) = 1 OR instr(cwd || '/', ?4) = 1)
  )`;
const PENDING = "draw < rate AND event_id NOT IN (SELECT event_id FROM judge_audit)";

export function drawSample(
  store: Sqlite,
  { since, sampleRate, doubtSampleRate = 0, max, workspace }: Selection,
): Sample {
  const parameters = [since, sampleRate, Math.max(sampleRate, doubtSampleRate), workspace?.replace(/\/*$/, "/")];
  const counts = store.first<Omit<Sample, "batch">>(
    `${ELIGIBLE} SELECT count(*) AS eligible, count(*) FILTER (WHERE draw < rate) AS sampled,
       count(*) FILTER (WHERE ${PENDING}) AS pending FROM eligible`,
    ...parameters,
  );
  // In order of draw, not of time, so that what `max` leaves is still a random sample.
  // Calls that failed queue up behind the rest, or those that always fail would fill every run.
  const batch = store.all<Sample["batch"][number]>(
    `${ELIGIBLE} SELECT event_id, iif(?2 > 0, ?2 / rate, 1) AS weight
     FROM eligible LEFT JOIN judge_failures USING (event_id) WHERE ${PENDING}
     ORDER BY turn NULLS FIRST, draw / rate, event_id LIMIT ?5`,
    ...parameters,
    max,
  );
  return { eligible: 0, sampled: 0, pending: 0, ...counts, batch };
}
