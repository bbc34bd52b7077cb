import type { ProgramModel } from "../../model.js";
import { OPEN, optional, valued } from "../../shorthand.js";
import { COMMITS, FILTER_REPO } from "./commits.js";
import { config, GIT_ENVIRONMENT, SETTING, SETTING_KEY } from "./config.js";
import { HISTORY } from "./history.js";
import { PLUMBING } from "./plumbing.js";
import { REMOTES } from "./remotes.js";
import { WORKTREE } from "./worktree.js";

/** Any other subcommand is an alias, or else an extension and so doubt. */
export const git: ProgramModel = {
  names: ["git", "hub"],
  runner: "git",
  sharesFlags: false,
  switches: `-p|--paginate -P|--no-pager --bare --no-replace-objects --no-lazy-fetch --no-optional-locks --no-advice
    --literal-pathspecs --glob-pathspecs --noglob-pathspecs --icase-pathspecs --html-path --man-path --info-path -v -h`,
  options: { directory: "-C", name: "--git-dir --work-tree", word: "--namespace --attr-source --list-cmds" },
  flags: [...valued("-c", SETTING), ...valued("--config-env", SETTING_KEY), ...optional("--exec-path", "code")],
  environment: GIT_ENVIRONMENT,
  subcommands: [...WORKTREE, ...HISTORY, ...COMMITS, ...REMOTES, ...PLUMBING, config],
};

/** Programs of their own that rewrite a repository's history. */
export const GIT_COMPANIONS: readonly ProgramModel[] = [
  { names: ["git-filter-repo"], ...FILTER_REPO },
  { names: ["bfg"], ...OPEN, options: { load: "--replace-text" } },
];
