import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Adapter, Envelope, Payload } from "../agents/adapter.js";
import { textOf } from "../agents/payload.js";
import { fingerprint } from "../fingerprint.js";
import { policycHome } from "../home.js";
import { realPathOf } from "../layers/policy-files.js";
import { sessionsFolder } from "../log/files.js";
import { UserError } from "../user-error.js";
import { writeAtomically } from "../write-atomically.js";
import { isWithin } from "./resolver.js";

export interface Folders {
  /** Where the call runs. */
  cwd: string;
  /** Where the session was opened. */
  root: string;
  userHome: string;
}

const rootFile = ({ name }: Adapter, sessionId: string): string =>
  join(sessionsFolder(policycHome()), `${fingerprint(`${name} ${sessionId}`)}.root`);

/** Keeps the folder that `SessionStart` names. The event also follows a compaction, when the session may have moved. */
export function noteSessionStart(adapter: Adapter, { hook_event_name, source, session_id, cwd }: Payload): void {
  const [sessionId, folder = ""] = [textOf(session_id), textOf(cwd)];
  if (hook_event_name !== "SessionStart" || source === "compact") return;
  if (sessionId && isAbsolute(folder)) writeAtomically(rootFile(adapter, sessionId), folder);
}

function notedRoot(adapter: Adapter, sessionId: string | undefined): string | undefined {
  const file = sessionId && rootFile(adapter, sessionId);
  return file && existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

/** The system gives a process its folder's real path, while the call may name that folder through a link. */
function asNamedBy(cwd: string, real: string): string {
  for (let folder = cwd; folder !== "/" && !isWithin(cwd, real); folder = dirname(folder)) {
    if (realPathOf(folder) === real) return folder;
  }
  return real;
}

/** `startedIn` is the session's folder, if something other than the payload tells it. */
export function foldersOf(adapter: Adapter, { cwd, roots = [], sessionId }: Envelope, startedIn?: string): Folders {
  const userHome = resolve(homedir());
  const project = (adapter.projectVariable && process.env[adapter.projectVariable]) || notedRoot(adapter, sessionId);
  const opened = [...roots, ...(project ? [project] : [])].filter(isAbsolute).map((root) => resolve(root));
  const base = opened[0] ?? (adapter.mayHaveNoFolder ? userHome : undefined);
  if (base === undefined && !isAbsolute(cwd ?? "")) throw new UserError("it has no absolute `cwd`");
  const here = resolve(base ?? "/", cwd ?? ".");
  // As a workspace, `/` would hold every file.
  const own = startedIn === undefined || startedIn === "/" ? here : asNamedBy(here, startedIn);
  return { cwd: here, root: opened.find((folder) => isWithin(here, folder)) ?? opened[0] ?? own, userHome };
}
