// The program behind the installed command line. It starts from a snapshot of itself, or plainly and then makes one.
import { startupSnapshot } from "node:v8";
import { lookUp } from "../../agents/payload.js";
import { ADAPTERS } from "../../agents/registry.js";
import { packagePath } from "../../package-root.js";
import type { GateModule } from "../answer.js";
import { buildStamp } from "../policy-cache.js";
import { answerStdin, processDeadline } from "./one-shot.js";
import { BUILD_LIMIT_MS, CHECK_FLAG, EXIT_ANSWERED, hasOutlived, healSnapshot } from "./snapshot.js";
import { warmUp } from "./warm-up.js";

/** The launcher silences a snapshot's stderr, where node reports a damaged one, and passes the real one as this. */
const SNAPSHOT_STDERR = 3;

function flagValue(flag: string): string | undefined {
  const at = process.argv.indexOf(flag);
  return at < 0 ? undefined : process.argv[at + 1];
}

/** A bundle of its own: code in a snapshot cannot `import()`, as the gate does for a user's judge. */
async function loadGate(): Promise<GateModule> {
  const { createRequire } = await import("node:module");
  const file = packagePath("dist", "hook-gate.cjs");
  return createRequire(file)(file);
}

/** `held` is the hash of the policy in the snapshot, and undefined after a plain start. */
async function main(held?: string): Promise<void> {
  const adapter = lookUp(ADAPTERS, flagValue("--agent"));
  if (adapter === undefined) process.exit(2);
  const options = { adapter, project: process.argv.includes("--project"), loadGate };
  const policy = await answerStdin(options, held === undefined ? undefined : SNAPSHOT_STDERR);
  const snapshot = flagValue("--snapshot");
  // The reply is held until the exit, which must come before the agent's time-out.
  if (snapshot && policy && processDeadline().leftMs() > BUILD_LIMIT_MS) {
    const isDue = held === undefined || (policy.hash !== held && hasOutlived(policy.file, snapshot));
    if (isDue) await healSnapshot(snapshot, policy.file);
  }
  process.exit(EXIT_ANSWERED);
}

const start = (held?: string): Promise<void> => main(held).catch(() => process.exit(1));

function prepareSnapshot(): void {
  const stamp = buildStamp();
  const held = warmUp(process.argv[2] ?? "");
  startupSnapshot.setDeserializeMainFunction(() => {
    if (buildStamp() !== stamp) process.exit(1);
    if (process.argv.includes(CHECK_FLAG)) process.exit(EXIT_ANSWERED);
    start(held);
  });
}

// Once this file's top level has returned, its code need not go into the snapshot.
if (startupSnapshot.isBuildingSnapshot()) setImmediate(prepareSnapshot);
else start();
