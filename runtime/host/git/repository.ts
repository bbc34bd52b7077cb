import type { GitSettings } from "../../../grammar/git/host.js";
import { ancestorsOf, isRepository } from "../../layers/git.js";
import { realPathOf } from "../../layers/policy-files.js";
import { entriesOf, type RunGit } from "./run.js";

export const rootOf = (path: string): string | undefined => ancestorsOf(realPathOf(path)).find(isRepository);

export function settingsOf(git: RunGit, folder: string): GitSettings | undefined {
  return entriesOf(git(folder, ["config", "--list", "-z"]))?.map((entry) => {
    const end = entry.indexOf("\n");
    return end < 0 ? [entry, "true"] : [entry.slice(0, end), entry.slice(end + 1)];
  });
}
