export const MAX_ALTERNATIVES = 1024;

/** Every text that the `{a,b}` groups of a glob stand for. Braces without a comma are plain. Throws past the limit. */
export function expandBraces(glob: string): string[] {
  if (!glob.includes("{")) return [glob];
  const expanded: string[] = [];
  const pending = [glob];
  for (let text = pending.pop(); text !== undefined; text = pending.pop()) {
    const cuts = innermostGroup(text);
    if (!cuts) expanded.push(text);
    else {
      const [before, after] = [text.slice(0, cuts[0]), text.slice((cuts.at(-1) ?? 0) + 1)];
      for (let i = cuts.length - 1; i > 0; i--)
        pending.push(before + text.slice((cuts[i - 1] ?? 0) + 1, cuts[i]) + after);
    }
    if (expanded.length + pending.length > MAX_ALTERNATIVES) {
      throw new RangeError(`its braces give more than ${MAX_ALTERNATIVES} alternatives`);
    }
  }
  return [...new Set(expanded)];
}

/** The places of the first group to close: its opening brace, its commas and its closing brace. */
function innermostGroup(text: string): number[] | undefined {
  const open: number[][] = [];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === "\\") at++;
    else if (char === "{") open.push([at]);
    else if (char === ",") open.at(-1)?.push(at);
    else if (char === "}") {
      const cuts = open.pop();
      if (cuts && cuts.length > 1) return [...cuts, at];
    }
  }
  return undefined;
}
