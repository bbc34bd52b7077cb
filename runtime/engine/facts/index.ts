import type { Fact } from "./fact.js";
import { gitBranch, gitLosesWork, gitRemote, gitVisible } from "./git.js";

const cwd: Fact = {
  about: "The folder that the program runs in, matched like `paths`.",
  kind: "path",
  isInText: true,
  of: ({ folder, activity }) => [folder, ...(activity.context.host.resolve?.(folder, false) ?? [])],
};

/** What `where` can ask, in the order in which it does: the cheapest first. */
export const FACTS: ReadonlyMap<string, Fact> = new Map([
  ["cwd", cwd],
  ["git.visible", gitVisible],
  ["git.branch", gitBranch],
  ["git.remote", gitRemote],
  ["git.loses_work", gitLosesWork],
]);
