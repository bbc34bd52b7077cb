import { plural } from "../../compiler/format-text.js";
import { type QueuedCall, reviewQueue, setLabel } from "../../runtime/audit/review.js";
import type { FlaggedCall } from "../../runtime/audit/run.js";
import { auditStats, type Share } from "../../runtime/audit/stats.js";
import { fieldsOf } from "../../runtime/json-fields.js";
import { clipMiddle } from "../../runtime/judge/text.js";
import { print, printJson } from "../terminal/output.js";
import { readStore } from "./store.js";

const MAX_INPUT = 400;

export const flaggedLine = ({ event_id, tool_name, category, risk_score, reason }: FlaggedCall): string =>
  [event_id, tool_name, category, risk_score.toFixed(2), reason].join("  ");

function queuedLines(call: QueuedCall): string[] {
  const { command } = fieldsOf(call.input);
  const input = clipMiddle(typeof command === "string" ? command : JSON.stringify(call.input), MAX_INPUT);
  return [flaggedLine(call), `  ${call.ts}${call.label === null ? "" : `, labelled ${call.label}`}`, `  ${input}`, ""];
}

export async function list({ all, json }: { all?: boolean; json?: boolean }): Promise<void> {
  const calls = await readStore((store) => reviewQueue(store, { all }));
  if (json) return printJson(calls);
  if (calls.length === 0) return print([all ? "No call has been flagged." : "No flagged call waits for a label."]);
  print([
    ...calls.flatMap(queuedLines),
    `${plural(calls.length, "flagged call")}. Label each with \`policyc audit label ID true|false\`.`,
  ]);
}

export async function label(id: string, isMiss: boolean): Promise<void> {
  await readStore((store) => setLabel(store, id, isMiss));
  const meaning = isMiss ? "the rules missed it. `policyc audit draft ID` drafts a rule" : "the judge was wrong";
  print([`Labelled ${id} ${isMiss}: ${meaning}.`]);
}

const percent = (share: number): string => `${Number((share * 100).toPrecision(3))}%`;

const shareText = (share: Share | null, otherwise: string): string =>
  share ? `${percent(share.estimate)} (95% interval ${percent(share.low)} to ${percent(share.high)})` : otherwise;

export async function stats({ json }: { json?: boolean }): Promise<void> {
  const figures = await readStore(auditStats);
  if (json) return printJson(figures);
  const { allowed, audited, flagged, labelled, labelled_true, precision, flag_rate, miss_rate } = figures;
  const unaudited = "unknown: run `policyc audit judge`";
  const caveat = miss_rate && !precision && flagged > 0 ? ", if every flag is right" : "";
  print([
    `Allowed calls      ${allowed}`,
    `Audited            ${audited}`,
    `Flagged            ${flagged}`,
    `Labelled           ${labelled} (${labelled_true} true, ${labelled - labelled_true} false)`,
    `Flag rate          ${shareText(flag_rate, unaudited)}`,
    `Judge's precision  ${shareText(precision, "unknown: label flagged calls with `policyc audit label`")}`,
    `Rules' miss rate   ${shareText(miss_rate, unaudited)}${caveat}`,
  ]);
}
