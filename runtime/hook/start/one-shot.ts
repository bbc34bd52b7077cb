import { writeSync } from "node:fs";
import { attempt } from "../../attempt.js";
import { pause } from "../../log/append.js";
import { thisProcess } from "../../this-process.js";
import { answerHook, type HookRequest } from "../answer.js";
import { type Deadline, deadlineFor } from "../limits.js";
import type { HookPolicy } from "../policy-cache.js";
import { readStdin } from "./stdin.js";

/** Counted from the start of this process. */
export const processDeadline = (): Deadline => deadlineFor(process.env, process.uptime() * 1000);

/**
 * Answers the call on this process's stdin, and gives the policy that it used.
 * The process must then exit, since stdin or a judge may still hold it open.
 */
export async function answerStdin(
  hook: Pick<HookRequest, "adapter" | "project" | "loadGate">,
  noticeTo = 2,
): Promise<HookPolicy | undefined> {
  const deadline = processDeadline();
  const interrupted = new Promise<never>((_, reject) => {
    process.on("uncaughtException", reject).on("unhandledRejection", reject);
  });
  const payload = readStdin(deadline.limitMs / 4);
  const { reply, notice, policy } = await answerHook({
    ...hook,
    payload,
    caller: thisProcess(),
    deadline,
    interrupted,
  });
  if (reply) writeAll(1, `${JSON.stringify(reply)}\n`);
  // On a full disk stderr may fail too, which must not undo the reply.
  if (notice) attempt(() => writeAll(noticeTo, `${notice}\n`));
  return policy;
}

/** `process.stdout` costs time to set up, and may drop its last write at an exit. */
function writeAll(file: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(file, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      pause(1);
    }
  }
}
