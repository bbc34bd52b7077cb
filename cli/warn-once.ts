/** By process: several stacks of layers may hold the same fault. */
const told = new Set<string>();

export function warnOnce(texts: readonly string[]): void {
  for (const text of texts) {
    if (!told.has(text)) console.error(`policyc: warning: ${text}`);
    told.add(text);
  }
}
