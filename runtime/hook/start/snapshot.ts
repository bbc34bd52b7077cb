import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packagePath } from "../../package-root.js";
import { DAY_MS } from "../../units.js";
import { writeAtomically } from "../../write-atomically.js";

/** The launcher takes any other status for a failure. */
export const EXIT_ANSWERED = 42;
export const CHECK_FLAG = "--check-snapshot";

/**
 * As in policyc-hook.sh: a snapshot starts only under the flags that made it. They refuse a damaged one,
 * keep the hash seed that was drawn then,
 * and spare a short run from collecting garbage, starting threads and compiling code that will not run again.
 */
const V8_FLAGS = [
  "--no-rehash-snapshot",
  "--verify-snapshot-checksum",
  "--min-semi-space-size=4",
  "--v8-pool-size=1",
  "--no-sparkplug",
  "--regexp-tier-up-ticks=200",
  "--expose-gc",
];

const SETTLED_AFTER_MS = 60_000;
export const BUILD_LIMIT_MS = 8000;
const RETRY_AFTER_MS = 10 * 60_000;
const UNUSED_AFTER_MS = 30 * DAY_MS;

async function runNode(snapshot: string, ...args: string[]): Promise<number | null> {
  const { spawnSync } = await import("node:child_process");
  const env = { ...process.env, NODE_OPTIONS: "" };
  const options = { env, stdio: "ignore", timeout: BUILD_LIMIT_MS, killSignal: "SIGKILL" } as const;
  return spawnSync(process.execPath, [...V8_FLAGS, "--snapshot-blob", snapshot, ...args], options).status;
}

export const snapshotStarts = async (path: string): Promise<boolean> =>
  (await runNode(path, "--", CHECK_FLAG)) === EXIT_ANSWERED;

/** Builds a snapshot beside its place, and puts it there once it has been seen to start. */
export async function makeSnapshot(path: string, policyFile: string): Promise<boolean> {
  const draft = `${path}.${process.pid}.draft.tmp`;
  try {
    writeAtomically(draft, "");
    try {
      if ((await runNode(draft, "--build-snapshot", packagePath("dist", "hook.cjs"), policyFile)) !== 0) return false;
      if (!(await snapshotStarts(draft))) return false;
      writeAtomically(path, readFileSync(draft), { flush: true });
    } finally {
      rmSync(draft, { force: true });
    }
    removeOld(dirname(path));
    return true;
  } catch {
    // Without a snapshot the hook is slower, and as safe.
    return false;
  }
}

/** One of several parallel hooks does the work, and where it fails it is not tried on every call. */
export async function healSnapshot(path: string, policyFile: string): Promise<void> {
  const attempt = `${path}.attempt`;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if (Math.abs(ageOf(attempt)) > RETRY_AFTER_MS) rmSync(attempt);
    writeFileSync(attempt, "", { flag: "wx", mode: 0o600 });
    if (await makeSnapshot(path, policyFile)) rmSync(attempt);
  } catch {
    // Another hook is at it, or the home cannot be written.
  }
}

/** Whether a policy has changed since the snapshot was made, and is no longer being edited. */
export const hasOutlived = (policyFile: string, snapshot: string): boolean =>
  ageOf(policyFile) > SETTLED_AFTER_MS && ageOf(policyFile) < ageOf(snapshot);

const ageOf = (path: string): number => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());

/** Each upgrade of node leaves a snapshot behind. Whatever is still in use is made again. */
function removeOld(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (ageOf(path) > (path.endsWith(".tmp") ? RETRY_AFTER_MS : UNUSED_AFTER_MS))
      rmSync(path, { recursive: true, force: true });
  }
}
