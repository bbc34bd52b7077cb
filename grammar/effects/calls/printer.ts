import type { Invocation } from "./invocation.js";

/** What a call prints, given its operands. Undefined if that is not known. */
export type Printer = (call: Invocation, operands: string[]) => string | undefined;

export const hasOnly = ({ args }: Invocation, ...allowed: string[]): boolean =>
  args.flags.every(({ names }) => names.some((name) => allowed.includes(name) || /^-(?:-|\d+)$/.test(name)));

export const lines = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join("");
