// The packages of a monorepo, and the ways to pick among them.
import { isExact, withoutGlobs } from "../../effects/marks.js";
import { isBeneath, parentOf, resolvePath } from "../../effects/paths.js";
import { matchesGlob, parseGlob } from "../../glob.js";
import { foldersUpFrom } from "../files.js";
import type { Project } from "../runner.js";
import { entriesOf, fieldOf, type Package, packageIn, stringsIn } from "./package.js";

export interface Workspace {
  folder: string;
  root: Package | undefined;
  members: Package[];
}

export const matches = (pattern: string, text: string): boolean => matchesGlob(parseGlob(pattern, false), text);

/** The items of the `packages` list in pnpm-workspace.yaml. */
function listedIn(yaml: string): string[] {
  const list = /^["']?packages["']?:(.*(?:\r?\n(?![\w"']).*)*)/m.exec(yaml)?.[1] ?? "";
  return list.replace(/(?:^|\s)#.*|^\s*- /gm, " ").match(/[^\s"',[\]]+/g) ?? [];
}

function foldersMatching(project: Project, folder: string, pattern: string): string[] {
  const path = resolvePath(folder, pattern);
  if (!/[*?[]/.test(pattern)) return [path];
  // A deep search may end early, so the nearest levels are asked for by themselves.
  const patterns = new Set([path.replaceAll("**", "*"), path.replaceAll("**", "*/*"), path]);
  return [...patterns]
    .flatMap((each) => project.glob(`${each}/package.json`))
    .filter((file) => !file.includes("/node_modules/", folder.length))
    .map(parentOf);
}

function membersOf(project: Project, folder: string, patterns: readonly string[]): Package[] {
  const excluded = patterns.filter((each) => each.startsWith("!")).map((each) => resolvePath(folder, each.slice(1)));
  const folders = patterns.flatMap((each) => (each.startsWith("!") ? [] : foldersMatching(project, folder, each)));
  return [...new Set(folders)]
    .filter((member) => !excluded.some((pattern) => matches(pattern, member)))
    .flatMap((member) => packageIn(project, [member]) ?? []);
}

/** The nearest one, or else the folder by itself. */
export function workspaceOf(project: Project, start: string): Workspace {
  for (const folder of foldersUpFrom(start)) {
    const root = packageIn(project, [folder]);
    const listed = fieldOf(root?.json, "workspaces");
    const patterns = [
      ...stringsIn(fieldOf(listed, "packages") ?? listed),
      ...listedIn(project.read(resolvePath(folder, "pnpm-workspace.yaml")) ?? ""),
    ];
    if (patterns.length > 0) return { folder, root, members: membersOf(project, folder, patterns) };
  }
  return { folder: start, root: packageIn(project, [start]), members: [] };
}

export const everyPackage = ({ root, members }: Workspace): Package[] => (root ? [root, ...members] : members);

const dependsOn = ({ json }: Package, { name }: Package): boolean =>
  entriesOf(json).some(([key, names]) => /dependencies$/i.test(key) && fieldOf(names, name) !== undefined);

function closure(start: Package[], all: Package[], leadsTo: (from: Package, to: Package) => boolean): Package[] {
  const found = new Set(start);
  for (const from of found) for (const to of all) if (!found.has(to) && leadsTo(from, to)) found.add(to);
  return [...found];
}

export const withDependencies = (start: Package[], all: Package[]): Package[] => closure(start, all, dependsOn);

/** A name, a folder or a glob of either. `name...` adds what it depends on, and `...name` what depends on it. */
function picked(all: Package[], folder: string, filter: string): Package[] {
  // Which packages changed since a commit (`[main]`) is not known, so all count.
  const selector = filter.replace(/^\.\.\.\^?|\^?\.\.\.$|\[.*\]|[{}]/g, "");
  if (selector === "" || !isExact(selector)) return all;
  const path = resolvePath(folder, selector);
  const named = all.filter(({ name }) => matches(selector, name) || matches(`@*/${selector}`, name));
  const placed = all.filter((each) => matches(path, each.folder));
  const found = [named, placed, all.filter((each) => isBeneath(each.folder, path))].find(({ length }) => length) ?? [];
  return [
    ...(filter.endsWith("...") ? withDependencies(found, all) : found),
    ...(filter.startsWith("...") ? closure(found, all, (from, to) => dependsOn(to, from)) : []),
  ];
}

/** With no filter that picks, all members count. */
export function filtered(workspace: Workspace, folder: string, given: readonly string[]): Package[] {
  const all = everyPackage(workspace);
  const filters = given.map(withoutGlobs);
  const picks = filters.filter((filter) => !filter.startsWith("!"));
  const dropped = filters
    .filter((filter) => filter.startsWith("!") && isExact(filter) && !filter.includes("["))
    .flatMap((filter) => picked(all, folder, filter.slice(1)));
  const members = workspace.members.length > 0 ? workspace.members : all;
  const chosen = picks.length > 0 ? picks.flatMap((filter) => picked(all, folder, filter)) : members;
  return [...new Set(chosen)].filter((each) => !dropped.includes(each));
}
