import { isGlob, STAR } from "../marks.js";
import { isBeneath, resolvePath } from "../paths.js";
import { matchesPattern } from "../pattern.js";
import type { Shell } from "../state/shell.js";
import { currentDirectory } from "../state/variables.js";
import { candidatesFor } from "./beneath.js";
import { descriptorTargets, mayPassThroughDescriptor } from "./descriptor-paths.js";

const PROCESS_LINK = /^\/proc\/[^/]+(?:\/task\/[^/]+)?\/(root|cwd)$/;
const MAX_TARGETS = 64;

function targetsOf(shell: Shell, path: string): readonly string[] {
  const kind = PROCESS_LINK.exec(path)?.[1];
  if (kind) return [kind === "root" ? "/" : currentDirectory(shell)];
  return shell.links?.get(path) ?? descriptorTargets(shell, path);
}

export const mayBeLinked = (shell: Shell, path: string): boolean =>
  shell.links !== undefined || path.includes("/proc/") || mayPassThroughDescriptor(path);

/** Where else `path` leads, through links that the command made. `path` still has its `..`, which a link changes. */
export function linkedPaths(shell: Shell, path: string, followsLast: boolean): string[] {
  if (!mayBeLinked(shell, path)) return [];
  const segments = path.split("/").filter(Boolean);
  const reached = segments.reduce(
    (folders: string[], segment, at) => {
      const next = new Set(folders.map((folder) => resolvePath(folder, segment)));
      if (!followsLast && at === segments.length - 1) return [...next];
      // A set visits what is added while it is walked, so links to links are followed too.
      for (const place of next) {
        for (const target of targetsOf(shell, place)) next.add(target);
        shell.budget.spend(next.size > MAX_TARGETS ? Number.POSITIVE_INFINITY : 0.1);
      }
      return [...next];
    },
    ["/"],
  );
  return reached.slice(1);
}

/** Where the links lead that a pattern or a tree takes in. */
export function linkedWithin(shell: Shell, path: string, tree: boolean): string[] {
  if (!shell.links || (!tree && !isGlob(path))) return [];
  const candidates = candidatesFor(shell.links, path);
  shell.budget.spend(candidates.length / 4);
  const isTaken = (link: string): boolean =>
    (tree && isBeneath(link, path)) ||
    (isGlob(path) && matchesPattern(path.replace(`/${STAR}${STAR}/`, `/${STAR}`), link) !== false);
  return candidates.filter(isTaken).flatMap((link) => linkedPaths(shell, link, true));
}

export function addLink(shell: Shell, path: string, target: string): void {
  shell.links ??= new Map();
  const targets = shell.links.get(path) ?? [];
  if (!targets.includes(target)) shell.links.set(path, [...targets, target]);
}
