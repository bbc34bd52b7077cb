// The scripts that a call ran, as a judge is shown them.
import type { Verdict } from "../engine/types.js";
import { type ScrubOptions, scrubValue } from "../scrub/index.js";
import { clipMiddle, collapse } from "./text.js";

const MAX_SHOWN_SCRIPTS = 8;
const MAX_PATH = 160;
const MAX_LINE = 1000;

type Opened = Pick<Verdict, "scripts" | "effects" | "doubts">;

/** In the form in which the scrubber knows a file by its name. */
export const asFiles = ({ scripts = [] }: Pick<Verdict, "scripts">): { path: string; content: string }[] =>
  scripts.map(({ path, text }) => ({ path, content: text }));

/** A text that is too long keeps the lines that do something first, so that padding cannot push them out. */
function excerpt(text: string, path: string, { effects, doubts }: Opened, most: number): string {
  if (text.length <= most) return text.trimEnd();
  const lines = text.split("\n").map((line) => clipMiddle(line, Math.min(MAX_LINE, most >> 1)));
  const acting = [...effects.net_dst, ...effects.writes, ...effects.reads, ...doubts, ...effects.exec];
  const wanted = acting.flatMap(({ script }) => (script?.path === path ? script.line - 1 : []));
  const kept = new Set<number>();
  let left = most;
  for (const at of new Set([...wanted, ...lines.keys()])) {
    // It may need a line of its own for the gap after it.
    left -= (lines[at]?.length ?? 0) + 3;
    if (left < 2) break;
    kept.add(at);
  }
  return lines.flatMap((line, at) => (kept.has(at) ? line : at === 0 || kept.has(at - 1) ? "…" : [])).join("\n");
}

/** Scrubbed, with at most `most` characters of text. What the agent wrote comes first, and gets the most room. */
export function describeScripts(opened: Opened, call: unknown, options: ScrubOptions, most: number): string[] {
  const all = (opened.scripts ?? []).toSorted((one, other) => +(one.counts === "found") - +(other.counts === "found"));
  if (all.length === 0) return [];
  const scripts = all.slice(0, MAX_SHOWN_SCRIPTS);
  // Only the call may show that a word of a script is a secret.
  const { files } = scrubValue({ call, files: asFiles({ scripts }) }, options) as { files: ReturnType<typeof asFiles> };
  let left = most;
  const shown = files.map(({ path, content }, at) => {
    const keptForOthers = files.slice(at + 1).reduce((sum, it) => sum + Math.min(it.content.length, most / 16), 0);
    const text = excerpt(content, scripts[at]?.path ?? "", opened, left - keptForOthers);
    left -= text.length;
    return `script ${clipMiddle(collapse(path), MAX_PATH)}:\n${text}`;
  });
  return all.length > scripts.length ? [...shown, `and ${all.length - scripts.length} more scripts`] : shown;
}
