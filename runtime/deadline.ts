const LONGEST_TIMER = 2 ** 31 - 1;

export const positiveOr = (value: number | undefined, fallback: number): number =>
  typeof value === "number" && value > 0 ? Math.min(value, LONGEST_TIMER) : fallback;

/** Settles by `timeoutMs`, or when `cancel` aborts, whether or not `work` heeds its signal. */
export async function withDeadline<Result>(
  timeoutMs: number,
  work: (signal: AbortSignal) => Result | Promise<Result>,
  cancel?: AbortSignal,
): Promise<Result> {
  cancel?.throwIfAborted();
  const controller = new AbortController();
  const late = new Error(`timed out after ${Math.round(timeoutMs)} ms`);
  const aborted = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });
  const onCancel = (): void => controller.abort(cancel?.reason);
  cancel?.addEventListener("abort", onCancel);
  const timer = setTimeout(() => controller.abort(late), timeoutMs);
  const start = performance.now();
  try {
    const result = await Promise.race([aborted, (async () => work(controller.signal))()]);
    // Work that blocks the thread finishes ahead of the timer, however late it is.
    if (performance.now() - start > timeoutMs) throw late;
    return result;
  } finally {
    clearTimeout(timer);
    cancel?.removeEventListener("abort", onCancel);
  }
}
