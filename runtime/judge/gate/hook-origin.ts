import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Fields } from "../../json-fields.js";
import { scrub } from "../../scrub/index.js";
import type { Settings } from "../../settings.js";
import { DAY_MS } from "../../units.js";
import { KeptFiles } from "../kept-files.js";
import { mayBeSubagent, type Subagents } from "./subagents.js";
import type { Origin } from "./types.js";

export interface HookPayload {
  agent: string;
  subagents: Subagents;
  payload: Fields;
  /** policyc's own folder. */
  home: string;
  settings?: Settings;
}

/** Transcripts are written in the background, so a first call can come before its task. */
const TRANSCRIPT_WAITS_MS = [50, 100, 200, 400];

const tasksIn = (home: string): KeptFiles => new KeptFiles(join(home, "judge", "tasks"), 30 * DAY_MS);

/** Keeps the first task of a sub-agent, if this payload hands one over. Later messages do not replace it. */
export function recordSubagentTask({ agent, subagents, payload, home, settings }: HookPayload): void {
  const { id, task } = subagents.handover?.(payload) ?? {};
  if (typeof id !== "string" || !id || typeof task !== "string") return;
  const tasks = tasksIn(home);
  const key = [agent, subagents.marks?.(payload).session, id];
  if (tasks.get(key) === undefined) tasks.set(key, scrub(task, settings?.scrub));
}

export async function hookOrigin(
  { agent, subagents, payload, home }: HookPayload,
  signal: AbortSignal,
): Promise<Origin> {
  if (!mayBeSubagent(subagents, payload)) return { kind: "main" };
  const { marks, readTask, trace } = subagents;
  if (trace) return trace(payload, signal);
  const { session, id, name } = marks?.(payload) ?? {};
  const subagent = { kind: "subagent", name: typeof name === "string" ? name : undefined } as const;
  if (typeof id !== "string") return subagent;

  for (const wait of [0, ...(readTask ? TRANSCRIPT_WAITS_MS : [])]) {
    if (wait) await sleep(wait, undefined, { signal });
    const task = tasksIn(home).get([agent, session, id]) ?? (await readTask?.(payload, id, signal));
    if (typeof task === "string") return { ...subagent, task };
  }
  return subagent;
}
