// A squash or a rebase brings a branch's work to another in new commits, so ancestry does not show it.
import { type RunGit, textOf } from "./run.js";

const MAX_COMMITS = 500;
const RAW = ["--raw", "-r", "--no-abbrev", "--no-renames", "--no-relative", "--no-ext-diff", "--no-textconv"];

/** Each changed file's new mode, new content and path. */
const versionsIn = (raw: string): string[] =>
  Array.from(raw.matchAll(/^:\d+ (\d+) \w+ (\w+) \w+\t(.*)$/gm), ([, ...version]) => version.join(" "));

/** Whether each file that the branch changed is, as the branch has it, in a commit of the `others`. */
export function isSquashed(git: RunGit, folder: string, tip: string, others: string[]): boolean | undefined {
  const base = textOf(git(folder, ["merge-base", "HEAD", tip]))?.trim();
  const own = base && textOf(git(folder, ["diff-tree", ...RAW, "--ignore-submodules=none", base, tip, "--"]));
  if (!own) return own === undefined ? undefined : false;
  const log = ["log", "--no-show-signature", "--format=", `-n${MAX_COMMITS}`, ...RAW, ...others, "--not", tip, "--"];
  const elsewhere = textOf(git(folder, log));
  if (elsewhere === undefined) return undefined;
  const [wanted, kept] = [versionsIn(own), new Set(versionsIn(elsewhere))];
  return wanted.length > 0 && wanted.every((version) => kept.has(version));
}
