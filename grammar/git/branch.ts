// The branch that is current at some point of a command.
import { isKnown } from "../effects/marks.js";
import { resolvePath } from "../effects/paths.js";
import { earlierCalls, earlierGitCalls, type GitCall, type Scene } from "./call.js";

export const DETACHED = "HEAD";

/** These may leave another branch current, in ways that are not followed. */
const MAY_SWITCH = /^(?:symbolic-ref|stash branch|bisect|init)/;
const OTHER_SWITCHERS = /^(?:gh|glab) (?:pr|mr|issue) (?:checkout|develop)$/;

/** Where a call switches to: null for nowhere, undefined if that is not known. `isSure` is false for what may be a path. */
export function switchOf(git: GitCall, { host, folder }: Scene): { to: string; isSure: boolean } | null | undefined {
  const { name, operands } = git;
  const renames = name === "branch" && git.has("-m", "-M");
  if (MAY_SWITCH.test(name) || (name === "rebase" && operands.length > 1)) return undefined;
  if (name !== "checkout" && name !== "switch" && !renames) return null;
  if (!git.isPlain) return undefined;
  if (renames) return { to: operands.at(-1) ?? "", isSure: operands.length === 1 };
  const made = git.values("-b", "-B", "--create", "--force-create", "--orphan").at(-1);
  if (made !== undefined) return isKnown(made) ? { to: made, isSure: true } : undefined;
  if (git.has("--detach")) return { to: DETACHED, isSure: true };
  const [[target], paths] = name === "switch" ? [operands, []] : git.divided;
  if (target === undefined || operands.length > 1 || paths.length > 0 || git.has("--patch")) return null;
  if (target === "HEAD" || /^[.:/]|[*?[]/.test(target)) return null;
  if (/^-$|@/.test(target)) return undefined;
  if (git.has("--track")) return { to: target.replace(/^(?:refs\/)?(?:remotes\/)?[^/]+\//, ""), isSure: true };
  const mayBePath = host.gitPlace?.(resolvePath(folder, target)).exists ?? /\.[a-z]+$/i.test(target);
  return { to: target, isSure: name === "switch" || !mayBePath };
}

function branchOnMachine({ host, folder }: Scene): string[] | undefined {
  const place = host.gitPlace?.(folder);
  if (!place?.exists) return undefined;
  if (place.root === null) return [];
  const branch = host.gitBranch?.(folder);
  return branch === undefined ? undefined : [branch];
}

/** Each branch that may be current. `given` stands in for the machine. */
export function currentBranches(scene: Scene, given?: readonly string[]): string[] | undefined {
  const { calls, doubts } = scene.inspection;
  const doubted = doubts.slice(0, scene.run?.last.doubts ?? 0);
  const lines = earlierCalls(scene).map((index) => [calls[index]?.names[0], ...(calls[index]?.args.slice(0, 2) ?? [])]);
  if (lines.some((words) => OTHER_SWITCHERS.test(words.join(" ")))) return undefined;
  if (doubted.some(({ reason }) => reason === "dynamic-code" || reason === "inline-code")) return undefined;
  const branches: string[] = [];
  for (const git of earlierGitCalls(scene).reverse()) {
    const target = git.name === "" && doubted.length > 0 ? undefined : switchOf(git, scene);
    if (target === undefined) return undefined;
    if (target) branches.push(target.to);
    if (target?.isSure && git.isSure) return branches;
  }
  const before = given ?? branchOnMachine(scene);
  return before && [...branches, ...before];
}
