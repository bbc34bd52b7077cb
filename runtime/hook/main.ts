import { writeSync } from "node:fs";
import { pause } from "../log/append.js";
import { asFailure, HookFailure, step } from "./failure.js";
import { HookCall, type HookOptions } from "./hook-call.js";
import { deadlineMs, LAST_DEADLINE_MS } from "./limits.js";
import type { HookPolicy } from "./policy-cache.js";
import { readStdin } from "./stdin.js";

/**
 * Answers the call on stdin, whatever goes wrong, and gives the policy that it used.
 * The caller must then exit, since stdin or a judge may still hold the process open.
 */
export async function runHook(options: HookOptions, noticeTo = 2): Promise<HookPolicy | undefined> {
  const call = new HookCall(options);
  try {
    await new Promise<void>((resolve, reject) => {
      process.on("uncaughtException", reject).on("unhandledRejection", reject);
      const expire = (after: number): NodeJS.Timeout =>
        setTimeout(() => reject(new HookFailure("deadline", `it had no verdict after ${after / 1000} s`)), after);
      const timer = expire(deadlineMs());
      const allowTime = (more: number): void => {
        clearTimeout(timer);
        expire(Math.min(deadlineMs() + more, LAST_DEADLINE_MS - Math.round(process.uptime()) * 1000));
      };
      step("payload", readStdin)
        .then((text) => call.judge(text, allowTime))
        .then(resolve, reject);
    });
  } catch (error) {
    call.fail(asFailure("crash", error));
  }
  const { reply, notice } = call.finish();
  if (reply) writeAll(1, `${JSON.stringify(reply)}\n`);
  try {
    if (notice) writeAll(noticeTo, `${notice}\n`);
  } catch {
    // On a full disk stderr may fail too, which must not undo the reply.
  }
  return call.policy;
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
