// Whether a run of git would destroy changes, files or commits that git could not bring back.
import { resolvePath } from "../effects/paths.js";
import { currentBranches, DETACHED, switchOf } from "./branch.js";
import { anyOf, type GitCall, type Scene } from "./call.js";
import { type Answer, either, type Inquiry, losesByCleaning, losesByRestoring, WHOLE_REPOSITORY } from "./discards.js";
import { Earlier, isWild, LOOKS } from "./earlier.js";

type Loss = (inquiry: Inquiry, git: GitCall) => Answer;

const MAKES_COMMITS = /^(?:commit|merge|pull|rebase|cherry-pick|revert|am)$/;
const deletesBranches = (git: GitCall): boolean => git.name === "branch" && git.has("-d", "-D");

const refsOf = (git: GitCall): string[] =>
  git.operands.map(
    (name) => `refs/${git.name === "tag" ? "tags" : git.has("--remotes") ? "remotes" : "heads"}/${name}`,
  );

/** The refs that earlier calls may have deleted or moved back. */
function goneBefore({ earlier }: Inquiry): string[] {
  return earlier.gits.flatMap((git) => {
    if (deletesBranches(git) || (git.name === "tag" && git.has("-d", "-f")))
      return git.isPlain ? refsOf(git) : ["refs/heads/*", "refs/tags/*"];
    const prunes =
      git.name === "push"
        ? git.has("-d", "--prune", "--mirror", "-f") || git.operands.some((word) => /^[:+]/.test(word))
        : git.has("--prune");
    if (prunes || /^remote (?:prune|remove)/.test(git.name)) return "refs/remotes/*";
    return git.name === "reset" || git.has("-B", "-M", "--force-create") || (git.name === "branch" && git.has("-f"))
      ? "refs/heads/*"
      : [];
  });
}

function orphans(inquiry: Inquiry, tips: string[], kept: string[]): Answer {
  const { host, folder, given } = inquiry;
  return given ?? host.gitOrphans?.(folder, tips, kept, [...tips, ...goneBefore(inquiry)]);
}

function losesBranches(inquiry: Inquiry, tips: string[]): Answer {
  const { host, folder, given } = inquiry;
  const answer = orphans(inquiry, tips, []);
  if (!answer || given !== undefined) return answer;
  const gone = [...tips, ...goneBefore(inquiry)];
  return tips.some(
    (tip) => host.gitOrphans?.(folder, [tip], [], gone) !== false && !host.gitIsSquashed?.(folder, tip, gone),
  );
}

const branch: Loss = (inquiry, git) => {
  const { earlier, given } = inquiry;
  if (!deletesBranches(git)) return git.has("-f", "-M", "-C") ? given : false;
  if (!git.has("-D", "-f")) return false;
  if (git.operands.some((name) => /@|^-$/.test(name) || isWild(name))) return given;
  const isMerged = (name: string): boolean =>
    earlier.gits.some(
      (other) =>
        other.name === "merge" &&
        other.isSure &&
        other.operands.includes(name) &&
        !other.has("--squash", "--no-commit"),
    );
  const tips = refsOf(git).filter((_, at) => !isMerged(git.operands[at] as string));
  // The current branch cannot be deleted, so new commits matter only if a switch follows them.
  const committed = earlier.gits.findIndex(({ name }) => MAKES_COMMITS.test(name) && name !== "pull");
  const mayHaveMore =
    committed >= 0 && earlier.gits.slice(committed).some((other) => switchOf(other, inquiry) !== null);
  return either(
    () => tips.length > 0 && losesBranches(inquiry, tips),
    () =>
      mayHaveMore || earlier.gits.some(({ name }) => /^(?:update-ref|gc|reflog |filter-)/.test(name))
        ? undefined
        : false,
  );
};

/** The current branch moves to `target`, and may leave commits on no branch. */
function losesCommits(inquiry: Inquiry, target: string): Answer {
  const { earlier, given } = inquiry;
  if (target === "HEAD" || target === "@") return false;
  const last = earlier.gits.findLast(({ name }) => !LOOKS.has(name) && name !== "fetch" && !name.startsWith("stash"));
  const isBackup =
    last?.name === "branch" &&
    last.isSure &&
    last.operands.length === 1 &&
    !deletesBranches(last) &&
    !last.has("-m", "-M", "--list");
  if (isBackup) return false;
  const hasSwitched = earlier.gits.some((git) => switchOf(git, inquiry) !== null);
  if (earlier.gits.some(({ name }) => MAKES_COMMITS.test(name)) || (hasSwitched && /HEAD|@/.test(target)))
    return undefined;
  const branches = given === undefined ? currentBranches(inquiry) : [];
  return (
    branches &&
    orphans(
      inquiry,
      branches.map((name) => (name === DETACHED ? name : `refs/heads/${name}`)),
      [target],
    )
  );
}

const reset: Loss = (inquiry, git) => {
  if (!git.has("--hard", "--merge")) return false;
  const target = git.operands[0] ?? "HEAD";
  return either(
    () => losesByRestoring(inquiry, git, WHOLE_REPOSITORY, target),
    () => losesCommits(inquiry, target),
  );
};

const switching: Loss = (inquiry, git) => {
  if (git.has("-B", "--force-create")) return inquiry.given;
  return (
    git.has("-f", "--discard-changes") &&
    losesByRestoring(inquiry, git, WHOLE_REPOSITORY, sourceOf(inquiry, git.operands[0]))
  );
};

/** A branch that only a remote has yet is checked out from there. */
function sourceOf({ host, folder }: Scene, name = "HEAD"): string {
  return name !== "HEAD" && host.gitIsCommit?.(folder, name) === false ? `origin/${name}` : name;
}

const checkout: Loss = (inquiry, git) => {
  const { host, folder, given } = inquiry;
  const [before, after] = git.divided;
  const [first, ...rest] = before;
  if (git.has("--pathspec-from-file")) return given;
  if (after.length > 0) return losesByRestoring(inquiry, git, after, first);
  if (first === undefined || first === "-" || git.has("--", "-b", "-B", "--orphan", "--track", "--detach"))
    return switching(inquiry, git);
  if (given !== undefined && !git.has("-f")) return losesByRestoring(inquiry, git, before);
  // Most often it is a branch, and no file has its name.
  const isPlainSwitch = rest.length === 0 && !git.has("-f") && !isWild(first);
  if (isPlainSwitch && host.gitPlace?.(resolvePath(folder, first)).exists === false) return false;
  const isCommit =
    isWild(first) || first.startsWith(".") ? false : given !== undefined || host.gitIsCommit?.(folder, first);
  if (isCommit === undefined) return undefined;
  if (isCommit) return rest.length > 0 ? losesByRestoring(inquiry, git, rest, first) : switching(inquiry, git);
  const mayBeRemote =
    rest.length === 0 && !isWild(first) && host.gitPlace?.(resolvePath(folder, first)).exists === false;
  return mayBeRemote ? switching(inquiry, git) : losesByRestoring(inquiry, git, before);
};

const restore: Loss = (inquiry, git) => {
  if (git.has("--staged") && !git.has("--worktree")) return false;
  if (git.has("--pathspec-from-file") || git.operands.length === 0) return inquiry.given;
  return losesByRestoring(
    inquiry,
    git,
    git.operands,
    git.values("--source").at(-1) ?? (git.has("--staged") ? "HEAD" : undefined),
  );
};

const remove: Loss = (inquiry, git) => {
  if (!git.has("-f") || git.has("--cached", "--dry-run")) return false;
  return git.has("--pathspec-from-file") ? inquiry.given : losesByRestoring(inquiry, git, git.operands, "HEAD");
};

const dropStash: Loss = ({ host, folder, earlier, given }, { name, operands: [entry = "0"] }) => {
  const refOf = (text: string): string => (/^\d+$/.test(text) ? `stash@{${text}}` : text);
  const last = earlier.gits.findLast((git) => !LOOKS.has(git.name));
  if (
    name === "stash drop" &&
    last?.name === "stash apply" &&
    last.isSure &&
    refOf(last.operands[0] ?? "0") === refOf(entry)
  )
    return false;
  if (earlier.gits.some((git) => /^stash(?: push| save| store)?$/.test(git.name))) return undefined;
  return given ?? host.gitIsCommit?.(folder, "refs/stash");
};

const removeWorktree: Loss = (inquiry, git) => {
  const { host, earlier, given } = inquiry;
  if (!git.has("-f")) return false;
  return anyOf(git.operands, (name) => {
    const folder = resolvePath(inquiry.folder, name);
    if (
      earlier.isBlindSince(undefined) ||
      earlier.writesSince(undefined).some(({ path }) => path.startsWith(`${folder}/`))
    )
      return undefined;
    // Git also takes the end of a worktree's path for its name.
    if (given !== undefined || !host.gitPlace?.(`${folder}/.git`).exists) return given;
    return either(
      () => host.gitChanges?.(folder, ["."], { untracked: "folders", nested: true })?.some(() => true),
      () => host.gitOrphans?.(folder, ["HEAD"], [], goneBefore(inquiry)),
    );
  });
};

const never: Loss = () => false;
const unlessWith =
  (...flags: string[]): Loss =>
  ({ given }, git) =>
    git.has(...flags) || git.operands.some((word) => /^[+:]/.test(word)) ? given : false;

/** Of any other subcommand it is not known. */
const LOSSES = new Map<string, Loss>([
  ["reset", reset],
  ["checkout", checkout],
  ["switch", switching],
  ["restore", restore],
  ["rm", remove],
  ["clean", (inquiry, git) => !git.has("--dry-run") && losesByCleaning(inquiry, git)],
  ["branch", branch],
  ["stash drop", dropStash],
  ["stash clear", dropStash],
  ["worktree remove", removeWorktree],
  ["tag", unlessWith("-d", "-f")],
  ["mv", unlessWith("-f")],
  ["push", unlessWith("-f", "-d", "--force-with-lease", "--mirror", "--prune")],
  ...["merge", "rebase", "cherry-pick", "revert"].map((name): [string, Loss] => [
    name,
    unlessWith("--abort", "--skip"),
  ]),
  ...[...LOOKS, "add", "commit", "fetch", "pull", "clone", "init", "config", "remote add", "worktree add"].map(
    (name): [string, Loss] => [name, never],
  ),
  ...["", " push", " save", " pop", " apply"].map((name): [string, Loss] => [`stash${name}`, never]),
]);

export function losesWork(scene: Scene, git: GitCall, given: Answer): Answer {
  const loss = LOSSES.get(git.name);
  if (loss === never) return false;
  if (!loss || !git.isPlain) return given;
  if (given === undefined) {
    // With no repository in sight, nothing that the command saves first can be checked.
    const place = scene.host.gitPlace?.(scene.folder);
    if (!place?.exists || place.root === null)
      return loss(
        { ...scene, run: undefined, host: {}, earlier: new Earlier({ ...scene, run: undefined }), given },
        git,
      );
  }
  return loss({ ...scene, earlier: new Earlier(scene), given }, git);
}
