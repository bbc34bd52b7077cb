import { once } from "node:events";
import picocolors from "picocolors";
import { clip } from "../../runtime/judge/text.js";
import { printable } from "../../runtime/printable.js";

/** The exit code when what was examined is at fault: a stopped command, a broken rule, an edited record. */
export const EXIT_FAULT = 1;

/** Colour only on a terminal, and never under NO_COLOR. */
export const wantsColour = (stream: NodeJS.WriteStream = process.stdout, env = process.env): boolean =>
  stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";

export const paint = picocolors.createColors(wantsColour());

export const COLOURS = { allow: paint.green, log: paint.dim, warn: paint.yellow, ask: paint.magenta, block: paint.red };

/** Users' text, on one line of bounded length. */
export const oneLine = (text: string, max = 200): string => printable(clip(text, max));

const textOf = (lines: readonly string[]): string => lines.map((line) => `${printable(line)}\n`).join("");

/** For lines that may hold users' text, and no colour. */
export const print = (lines: readonly string[]): void => void process.stdout.write(textOf(lines));

export const warn = (lines: readonly string[]): void => void process.stderr.write(textOf(lines));

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2).split("\n"));

/** Waits for a slow reader, so that long output does not pile up in memory. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

const warned = new Set<string>();

/** Once in a process, since several folders' policies may share a faulty layer. */
export function warnOnce(texts: readonly string[]): void {
  for (const text of texts) {
    if (!warned.has(text)) console.error(`policyc: warning: ${text}`);
    warned.add(text);
  }
}
