// Finds the paths beneath a folder without looking at the others, so that a long command stays linear.
import { isExact } from "../marks.js";

type Paths = ReadonlySet<string> | ReadonlyMap<string, unknown>;

interface Folder {
  /** At any depth, and the folder itself. */
  paths: string[];
  children: Map<string, Folder> | undefined;
}

const indexes = new WeakMap<Paths, { root: Folder; unread: Iterator<string> }>();

const namesIn = (path: string): string[] => path.split("/").filter(Boolean);

function file(root: Folder, path: string): void {
  let folder = root;
  root.paths.push(path);
  for (const name of namesIn(path)) {
    folder.children ??= new Map();
    const child = folder.children.get(name) ?? { paths: [], children: undefined };
    folder.children.set(name, child);
    child.paths.push(path);
    folder = child;
  }
}

/** Those of `paths`, a collection that only grows, at or beneath the folders that `pattern` spells plainly. */
export function candidatesFor(paths: Paths, pattern: string): readonly string[] {
  const index = indexes.get(paths) ?? { root: { paths: [], children: undefined }, unread: paths.keys() };
  indexes.set(paths, index);
  while (index.root.paths.length < paths.size) file(index.root, index.unread.next().value);
  let folder: Folder | undefined = index.root;
  for (const name of namesIn(pattern)) {
    if (!isExact(name)) break;
    folder = folder?.children?.get(name);
  }
  return folder?.paths ?? [];
}
