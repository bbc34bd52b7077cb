import type { Span } from "../../../grammar/effects/types.js";
import type { Prefilter } from "./prefilter.js";

export interface Line {
  text: string;
  /** Where a part of the line stands in the command. */
  locate(span: Span): Span;
}

/** A line end that the shell reads on past. */
const CONTINUATION = /\\\n|(?<=(?:\||&&)[ \t]{0,8})\n/g;

/** False if no pattern can match any of `blankedLines`. It saves building those lines. */
export function mayMatchBlanked<Entry>(command: string, inert: readonly Span[], prefilter: Prefilter<Entry>): boolean {
  const { length } = command;
  let from = 0;
  prefilter.begin();
  for (const span of inert) {
    prefilter.read(command, from, Math.min(span[0], length));
    from = span[1];
  }
  return prefilter.read(command, from, length).mayPass();
}

/** The command's lines, with each comment and piece of inert data made one space. */
export function blankedLines(command: string, inert: readonly Span[]): Line[] {
  let kept = "";
  /** From each place in `kept` on, how far ahead the command is. */
  const shifts: [from: number, by: number][] = [];
  let from = 0;
  for (const [start, end] of inert) {
    kept += `${command.slice(from, start)} `;
    shifts.push([kept.length, end - kept.length]);
    from = end;
  }
  kept += command.slice(from);
  if (kept.includes("\n")) kept = kept.replace(CONTINUATION, (found) => " ".repeat(found.length));

  const original = (at: number): number => at + (shifts.findLast(([start]) => start <= at)?.[1] ?? 0);
  let next = 0;
  return kept.split("\n").map((text) => {
    const offset = next;
    next += text.length + 1;
    return { text, locate: ([start, end]) => [original(offset + start), original(offset + end)] };
  });
}
