import { isBuiltIn } from "../../runtime/judge/registry.js";
import type { Settings } from "../../runtime/settings.js";

const EXIT_INTERRUPTED = 130;
const GRACE_MS = 500;

/** The first Ctrl-C asks `work` to wind up; a second ends the process. */
export async function interruptibly<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new Error("interrupted"));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    if (controller.signal.aborted) process.exitCode = EXIT_INTERRUPTED;
  }
}

/** A user's own judge that ignores its signal would keep the process alive after the last line is printed. */
export function exitDespiteJudge({ semantic_guard }: Settings): void {
  if (isBuiltIn(semantic_guard?.provider ?? "")) return;
  setTimeout(() => process.stdout.write("", () => process.exit()), GRACE_MS).unref();
}
