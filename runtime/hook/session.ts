import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import type { Adapter, Envelope, Payload } from "../agents/adapter.js";
import { spawnAgent } from "../agents/mapping/talk.js";
import { attempt } from "../attempt.js";
import type { Caller } from "../caller.js";
import { fingerprint } from "../fingerprint.js";
import { ancestorsOf } from "../layers/git.js";
import { isWithin, realPathOf } from "../layers/policy-files.js";
import { sessionsFolder } from "../log/files.js";
import { UserError } from "../user-error.js";
import { writeAtomically } from "../write-atomically.js";

export interface Folders {
  /** Where the call runs. */
  cwd: string;
  /** Where the session was opened. */
  root: string;
}

const rootFile = ({ name }: Adapter, sessionId: string, { home }: Caller): string =>
  join(sessionsFolder(home), `${fingerprint(`${name} ${sessionId}`)}.root`);

/** Keeps the folder that a session starts in, for its later calls. */
export function noteSessionStart(adapter: Adapter, payload: Payload, caller: Caller): void {
  const start = adapter.sessionStart?.(payload);
  if (start && isAbsolute(start.folder)) writeAtomically(rootFile(adapter, start.sessionId, caller), start.folder);
}

/** The system gives a process its folder's real path, while the call may name that folder through a link. */
const asNamedBy = (cwd: string, real: string): string =>
  isWithin(cwd, real) ? real : (ancestorsOf(cwd).find((folder) => realPathOf(folder) === real) ?? real);

/** `startedIn` is the session's folder, if something other than the payload tells it. */
export function foldersOf(
  adapter: Adapter,
  { cwd, roots = [], sessionId }: Envelope,
  caller: Caller,
  startedIn?: string,
): Folders {
  const file = sessionId && rootFile(adapter, sessionId, caller);
  const noted = file && existsSync(file) ? readFileSync(file, "utf8") : undefined;
  const project = (adapter.projectVariable && caller.env[adapter.projectVariable]) || noted;
  const opened = [...roots, ...(project ? [project] : [])].filter(isAbsolute).map((root) => resolve(root));
  const base = opened[0] ?? (adapter.mayHaveNoFolder ? caller.userHome : undefined);
  if (base === undefined && !isAbsolute(cwd ?? "")) throw new UserError("it has no absolute `cwd`");
  const here = resolve(base ?? "/", cwd ?? ".");
  // As a workspace, `/` would hold every file.
  const own = startedIn === undefined || startedIn === "/" ? here : asNamedBy(here, startedIn);
  return { cwd: here, root: opened.find((folder) => isWithin(here, folder)) ?? opened[0] ?? own };
}

/**
 * Names the memory that a session shares with its sub-agents. One with a session id of its own belongs to the session
 * that last made a call in the workspace when it first appears: that call started it.
 */
export function memoryKey(adapter: Adapter, envelope: Envelope, workspace: string, { home }: Caller): string {
  const { sessionId, agentId, phase } = envelope;
  const own = `${adapter.name} ${sessionId ?? workspace}`;
  if (!adapter.subagentsHaveOwnSessions) return own;
  const fileOf = (key: string): string => join(sessionsFolder(home), `${fingerprint(key)}.family`);
  const read = (file: string): string | undefined => attempt(() => readFileSync(file, "utf8"));
  const latest = fileOf(`${adapter.name} in ${workspace}`);
  const isSubagent = agentId !== undefined && agentId === sessionId;
  const known = isSubagent ? read(fileOf(own)) : own;
  const key = known ?? read(latest) ?? own;
  if (known === undefined) attempt(() => writeAtomically(fileOf(own), key));
  // A sub-agent that is merely at work must not take over from a session that has just started one.
  const mayStart = phase === "pre" && (!isSubagent || adapter.tools[envelope.toolName ?? ""] === spawnAgent);
  if (mayStart && read(latest) !== key) attempt(() => writeAtomically(latest, key));
  return key;
}
