// What the earlier parts of a command do to uncommitted work: some keep it safe, and some make more.
import type { Moment } from "../effects/inspection.js";
import { isBeneath, resolvePath } from "../effects/paths.js";
import type { WriteEffect } from "../effects/types.js";
import { earlierCalls, earlierGitCalls, type GitCall, isGit, type Scene } from "./call.js";
import type { GitChange } from "./host.js";

/** These change no file, and take nothing from a branch. */
export const LOOKS = new Set(
  `status log diff show blame grep shortlog rev-parse rev-list ls-files ls-tree ls-remote cat-file describe merge-base
  for-each-ref show-ref check-ignore diff-tree diff-index diff-files name-rev whatchanged range-diff`.split(/\s+/),
);
for (const name of ["stash list", "stash show", "worktree list", "remote", "remote show", "remote get-url", "reflog"])
  LOOKS.add(name);

/** These put nothing into a file that git could not bring back. */
const MAKES_NO_WORK = new Set([
  ..."add branch checkout cherry-pick clean commit config fetch merge mv pull push rebase reset restore".split(" "),
  ..."revert rm stash switch tag".split(" "),
  ...[
    "stash push",
    "stash save",
    "stash drop",
    "stash clear",
    "remote add",
    "remote prune",
    "worktree prune",
    "worktree remove",
  ],
]);

export const isAt = (path: string, place: string): boolean => path === place || isBeneath(path, place);

export const isWild = (pathspec: string): boolean => /[*?[\\]|^:/.test(pathspec);

/** The folder before a pattern's first wildcard. */
export const plainPart = (pattern: string): string => pattern.replace(/\/[^/]*[*?[].*/s, "") || "/";

/** Work that an earlier call has surely put into a commit or a stash. */
export interface Save {
  /** `/` is the whole repository. */
  places: string[];
  takes: "staged" | "tracked" | "all";
  at: Moment;
}

function placesOf(git: GitCall, pathspecs: string[]): string[] {
  if (pathspecs.length === 0) return ["/"];
  const [folder, ...others] = git.folders;
  return folder === undefined || others.length > 0 || pathspecs.some(isWild)
    ? []
    : pathspecs.map((path) => resolvePath(folder, path));
}

const IN_PART = ["--patch", "--interactive", "--dry-run", "--pathspec-from-file", "--help", "-h"];

function savesOf(earlier: GitCall[]): Save[] {
  const saves: Save[] = [];
  let added: Save[] = [];
  for (const git of earlier) {
    const { name, operands } = git;
    const at = git.call.run?.first;
    if (isRestaging(git) && name !== "add") added = [];
    if (!at || !git.isSure || !git.isPlain || git.has(...IN_PART)) continue;
    if (name === "add" && !git.has("-N", "--refresh") && (operands.length > 0 || git.has("-A", "-u"))) {
      added.push({ places: placesOf(git, operands), takes: git.has("-u") ? "tracked" : "all", at });
    } else if (name === "commit" && !git.has("--only", "--short", "--porcelain", "--long")) {
      saves.push({
        places: placesOf(git, operands),
        takes: git.has("--all") || operands.length > 0 ? "tracked" : "staged",
        at,
      });
      if (operands.length === 0) saves.push(...added);
    } else if (/^stash(?: push| save)?$/.test(name) && !git.has("--staged")) {
      const takes = git.has("--include-untracked", "--all") ? "all" : "tracked";
      saves.push({ places: placesOf(git, name === "stash save" ? [] : operands), takes, at });
    }
  }
  return saves;
}

/** It moves changes into or out of the index, so the index as it is now says too little. */
const isRestaging = (git: GitCall): boolean =>
  ["add", "mv", "rm"].includes(git.name) ||
  (git.name === "reset" && !git.has("--hard")) ||
  (git.name === "restore" && git.has("--staged"));

/** What the command has done to the scene's repository so far. */
export class Earlier {
  readonly gits: GitCall[];
  private readonly saves: Save[];

  constructor(private readonly scene: Scene) {
    this.gits = earlierGitCalls(scene);
    const dropsStash = this.gits.some(({ name }) => /^stash (?:pop|drop|clear|branch)/.test(name));
    this.saves = dropsStash ? [] : savesOf(this.gits);
  }

  /** The last moment at which all of these places were saved. */
  savedAt(places: string[], withUntracked: boolean): Moment | undefined {
    const takesAll = ({ places: saved, takes }: Save): boolean =>
      (takes === "all" || (takes === "tracked" && !withUntracked)) &&
      places.every((place) => saved.some((own) => isAt(place, own)));
    return this.saves.findLast(takesAll)?.at;
  }

  hasSaved({ path, unstaged, untracked, ignored }: GitChange): boolean {
    const fits = ({ takes }: Save): boolean => takes === "all" || (!untracked && (takes === "tracked" || !unstaged));
    return !ignored && this.saves.some((save) => fits(save) && save.places.some((place) => isAt(path, place)));
  }

  gitsSince(since: Moment | undefined): GitCall[] {
    return this.gits.filter(({ call }) => (call.run?.last.tick ?? 0) > (since?.tick ?? -1));
  }

  restagesSince(since: Moment | undefined): GitCall[] {
    return this.gitsSince(since).filter(isRestaging);
  }

  /** Git's own writes to a whole folder are left out: `gitsSince` says more of them. */
  writesSince(since: Moment | undefined): WriteEffect[] {
    const { inspection, run } = this.scene;
    const writes = inspection.effects.writes.slice(since?.writes ?? 0, run?.last.writes ?? 0);
    return writes.filter(({ by, within, remote, op }) => !remote && op !== "chmod" && !(by === "git" && within));
  }

  /** Something has run whose writes are not known. */
  isBlindSince(since: Moment | undefined): boolean {
    const { inspection, run } = this.scene;
    const isOpaque = (index: number): boolean => {
      const call = inspection.calls[index];
      return (
        call !== undefined &&
        !isGit(call) &&
        inspection.effects.exec[index]?.opaque === true &&
        (call.run?.last.tick ?? 0) > (since?.tick ?? -1)
      );
    };
    return (
      inspection.doubts
        .slice(since?.doubts ?? 0, run?.last.doubts ?? 0)
        .some(({ fields }) => fields.includes("writes")) ||
      earlierCalls(this.scene).some(isOpaque) ||
      this.gitsSince(since).some(({ name }) => name !== "" && !LOOKS.has(name) && !MAKES_NO_WORK.has(name))
    );
  }
}
