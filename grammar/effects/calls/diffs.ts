// The files that `git apply` and `patch` change, where the diff can be seen.
import { isKnown } from "../marks.js";
import { absolutePath, touchFile } from "../record/files.js";
import { input } from "../record/streams.js";
import type { Invocation } from "./invocation.js";
import { textAt } from "./script-files.js";

interface Change {
  path: string;
  added: string;
  removed: string;
}

const CHANGES_NO_FILE = ["--check", "--dry-run", "--stat", "--numstat", "--summary", "--cached", "--output"];

export const appliesDiff = ({ by, args }: Invocation): boolean =>
  (by === "patch" || (by === "git" && args.model.name === "apply")) &&
  (args.has("--apply") || !CHANGES_NO_FILE.some((flag) => args.has(flag)));

function changesIn(diff: string): Change[] {
  const changes: Change[] = [];
  const lines = diff.split(/\r?\n/);
  for (const [at, line] of lines.entries()) {
    const last = changes.at(-1);
    if (line.startsWith("+++ ") && lines[at - 1]?.startsWith("--- ") && lines[at + 1]?.startsWith("@@"))
      changes.push({ path: line.slice(4).replace(/\t.*/, ""), added: "", removed: "" });
    else if (last && line.startsWith("+")) last.added += `${line.slice(1)}\n`;
    else if (last && line.startsWith("-")) last.removed += `${line.slice(1)}\n`;
  }
  return changes.filter(({ path }) => path !== "/dev/null");
}

function diffsGiven(call: Invocation): string[] {
  const { shell, args, by } = call;
  const files = by === "git" ? args.operands : [...args.valuesOf("--input"), ...args.operands.slice(1)];
  const read = files.flatMap(({ text }) => (isKnown(text) && textAt(shell, absolutePath(shell, text))) || []);
  if (!args.has("stdin")) return read;
  const { text, sources } = input(shell);
  const fed = sources.flatMap((source) => ("path" in source && !isKnown(text) && textAt(shell, source.path)) || []);
  return [...read, text, ...fed];
}

/** These come on top of the model's effects, which hold for a diff in any other form. */
export function recordDiffWrites(call: Invocation): void {
  const { shell, args, by } = call;
  const strip = args.lastValue("-p") ?? (by === "git" ? "1" : undefined);
  const under = by === "git" ? args.valuesOf("--directory").map(({ text }) => text) : [];
  const [named] = by === "patch" ? args.operands : [];
  for (const { path, added, removed } of diffsGiven(call).flatMap(changesIn)) {
    const parts = path.split("/").slice(strip === undefined ? -1 : Number(strip));
    const { effects } = touchFile(shell, named ?? call.madeUp([...under, ...parts].join("/")), "write", by);
    const [now, before] = args.has("--reverse") ? [removed, added] : [added, removed];
    shell.record.adds(effects, now, false, before);
  }
}
