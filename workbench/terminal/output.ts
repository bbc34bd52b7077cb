/** Colour only on a terminal, and never under NO_COLOR. */
export const wantsColour = (stream: NodeJS.WriteStream = process.stdout, env = process.env): boolean =>
  stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";

/** The thing that was examined is at fault. */
export const EXIT_FAULT = 1;

/** By process: several stacks of layers may hold the same fault. */
const told = new Set<string>();

export function warnOnce(texts: readonly string[]): void {
  for (const text of texts) {
    if (!told.has(text)) console.error(`policyc: warning: ${text}`);
    told.add(text);
  }
}
