import { spawnSync } from "node:child_process";
import { MAX_NESTING } from "../../../grammar/limits.js";
import type { Adapter } from "../../agents/adapter.js";
import { decoded, isObject, textsAt } from "../../agents/payload.js";
import { FAILURE_OPENING } from "../failure.js";
import { deadlineMs, SELF_TEST_SESSION } from "../limits.js";

/** Harmless, but nested past the limit: every policy that loads blocks it. */
const ALWAYS_BLOCKED = `${"echo $(".repeat(MAX_NESTING + 10)}true${")".repeat(MAX_NESTING + 10)}`;

export interface Probe {
  runs: boolean;
  blocks: boolean;
  problems: string[];
  /** What the hook warns of, such as lapsed trust. */
  warnings?: string[];
}

/** Hands the installed command a call, as the agent would. The call's own command is only text. */
export function probe(adapter: Adapter, commandLine: string): Probe {
  const input = JSON.stringify(adapter.setup.sample(ALWAYS_BLOCKED, SELF_TEST_SESSION, process.cwd()));
  const result = spawnSync("/bin/sh", ["-c", commandLine], { input, encoding: "utf8", timeout: deadlineMs() + 10_000 });
  const reply = decoded(result.stdout);
  const body = isObject(reply) ? (reply.hookSpecificOutput ?? reply) : undefined;
  const [permission] = textsAt(body, ["permissionDecision", "decision", "permission"]);
  const [reason = ""] = textsAt(body, ["permissionDecisionReason", "reason", "agent_message"]);
  if (result.status !== 0 || permission !== "deny") {
    return { runs: false, blocks: false, problems: ["The installed command did not deny a call that it must block."] };
  }
  if (reason.startsWith(FAILURE_OPENING)) {
    return { runs: false, blocks: true, problems: [`Every call is denied${reason.slice(FAILURE_OPENING.length)}`] };
  }
  const notices = result.stderr.split("\n").filter(Boolean);
  const problems = notices.filter((line) => line.startsWith("policyc could not"));
  return { runs: true, blocks: true, problems, warnings: notices.filter((line) => !problems.includes(line)) };
}
