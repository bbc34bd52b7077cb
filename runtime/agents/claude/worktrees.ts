// Claude's worktree tools, as the git commands that they stand for.

import { basename } from "node:path";
import { shellWord } from "../../../grammar/quote.js";
import type { ToolReader } from "../adapter.js";
import { isObject, textsAt } from "../payload.js";

const worktreeNamed = (name: string): string => shellWord(`.claude/worktrees/${name}`);

/** With a `path` it only moves into a worktree that exists. */
export const enterWorktree: ToolReader = (input) => {
  if (textsAt(input, ["path"]).length > 0) return [{ type: "tool" }];
  const [name = "new"] = textsAt(input, ["name"]);
  return [{ type: "shell", command: `git worktree add ${worktreeNamed(name)}` }];
};

export const exitWorktree: ToolReader = (input, cwd = "") => {
  if (!isObject(input) || input.action === "keep") return [{ type: "tool" }];
  const [, repository, name = basename(cwd)] = /^(.+)\/\.claude\/worktrees\/([^/]+)/.exec(cwd) ?? [];
  const command = `git worktree remove ${input.discard_changes ? "--force " : ""}${worktreeNamed(name)}`;
  return [{ type: "shell", command, cwd: repository ?? cwd }];
};
