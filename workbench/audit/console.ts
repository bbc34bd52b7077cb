import { printable } from "../../runtime/printable.js";

const QUIET_MS = 2000;
const REDRAW_MS = 100;
const LOG_EVERY_MS = 5000;
const CLEAR_LINE = "\r\u001b[K";
const EXIT_INTERRUPTED = 130;

const textOf = (lines: readonly string[]): string => lines.map((line) => `${printable(line)}\n`).join("");

export function print(lines: readonly string[]): void {
  process.stdout.write(textOf(lines));
}

export function warn(lines: readonly string[]): void {
  process.stderr.write(textOf(lines));
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2).split("\n"));

/** Shows on stderr what long work is doing: on one line of a terminal, or now and then in a log. */
export async function withProgress<Result>(work: (show: (text: string) => void) => Promise<Result>): Promise<Result> {
  const inPlace = process.stderr.isTTY && process.env.TERM !== "dumb";
  let [latest, shown] = ["", ""];
  let next = performance.now() + QUIET_MS;

  function draw(): void {
    if (latest === shown || performance.now() < next) return;
    process.stderr.write(inPlace ? CLEAR_LINE + latest : `${latest}\n`);
    shown = latest;
    next = performance.now() + (inPlace ? REDRAW_MS : LOG_EVERY_MS);
  }

  const timer = setInterval(draw, REDRAW_MS).unref();
  try {
    return await work((text) => {
      latest = text;
      draw();
    });
  } finally {
    clearInterval(timer);
    if (inPlace && shown) process.stderr.write(CLEAR_LINE);
  }
}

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
