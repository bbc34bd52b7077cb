import { type Glob, globsOverlap } from "../../../grammar/glob.js";
import { addTo, append, GlobMap } from "../glob-map.js";
import { cached } from "../memo.js";
import { ANY_DEPTH, type Anchors, isNamed, type PathGlob, type PathTarget } from "./glob.js";
import { extensionOf, isStar } from "./match.js";

interface Folder<Value> {
  /** Patterns whose literal start ends here, and those among them that go on with a name: `id_*`. */
  values: Value[];
  byName?: GlobMap<Value>;
  named: Value[];
  children: Map<string, Folder<Value>>;
  /** Beneath a bare `*`, as in the home folders of all users. */
  anyChild: Folder<Value> | undefined;
}

const newFolder = <Value>(): Folder<Value> => ({
  values: [],
  byName: undefined,
  named: [],
  children: new Map(),
  anyChild: undefined,
});

/** Finds the few patterns that an effect could hit: anchored ones by their folders, floating ones by a name. */
export class PathLookup<Value> {
  private readonly roots = { root: newFolder<Value>(), home: newFolder<Value>(), workspace: newFolder<Value>() };
  /** Floating patterns with a wildcard in a name, which may include a pattern that shares neither end with them. */
  readonly withWildNames: Value[] = [];
  private readonly floating: Value[] = [];
  private readonly floatingByName = new GlobMap<Value>();
  private readonly floatingByLaterName = new GlobMap<Value>();
  private readonly floatingByEnds = new Map<string, Value[]>();

  add({ anchor, floats, segments }: PathGlob, value: Value): void {
    const floatingNames = floats ? (segments.filter(isNamed) as Glob[]) : [];
    if (floatingNames[0] !== undefined) {
      this.floating.push(value);
      // The first name, as a tree that ends there already hits.
      this.floatingByName.add(floatingNames[0], value);
      for (const name of floatingNames.slice(1)) this.floatingByLaterName.add(name, value);
      if (floatingNames.some((name) => typeof name !== "string")) this.withWildNames.push(value);
      for (const end of new Set(floatingNames.flatMap(endsOf))) addTo(this.floatingByEnds, end, value);
      return;
    }
    let folder = this.roots[anchor];
    for (const [at, segment] of segments.entries()) {
      if (segment === ANY_DEPTH) break;
      if (isStar(segment) && isNamed(segments[at + 1])) {
        folder.anyChild ??= newFolder();
        folder = folder.anyChild;
        continue;
      }
      if (typeof segment !== "string") {
        folder.byName ??= new GlobMap();
        folder.byName.add(segment, value);
        folder.named.push(value);
        return;
      }
      folder = cached(folder.children, segment, () => newFolder<Value>());
    }
    folder.values.push(value);
  }

  candidates(target: PathTarget, anchors: Anchors, deep: boolean): Value[] {
    const found: Value[] = [];
    collectFrom(this.roots.root, anchors.root, target, found);
    collectFrom(this.roots.home, anchors.home, target, found);
    collectFrom(this.roots.workspace, anchors.workspace, target, found);
    if (this.floating.length === 0) return found;
    if (deep && target.reach === "tree") return found.concat(this.floating);

    const isGlob = target.segments.some((segment) => typeof segment !== "string");
    for (const segment of target.segments) {
      if (typeof segment === "string") {
        append(found, this.floatingByName.matching(segment));
        // A wildcard before it may stand for a pattern's first name.
        if (isGlob) append(found, this.floatingByLaterName.matching(segment));
      } else if (segment !== ANY_DEPTH) for (const end of endsOf(segment)) append(found, this.floatingByEnds.get(end));
    }
    return isGlob && found.length > 1 ? [...new Set(found)] : found;
  }
}

/** A name's first character and its extension's: a glob that resembles the name shares one of them. */
function endsOf(name: Glob): string[] {
  const start = (typeof name === "string" ? name : name.prefix).charAt(0);
  const extension = extensionOf(name)[0];
  const ends: string[] = [];
  if (start !== "") ends.push(`^${start}`);
  if (extension !== undefined) ends.push(`.${extension}`);
  return ends;
}

function depthBelow(root: readonly string[], { segments, reach }: PathTarget): number | "above" | "apart" {
  for (let at = 0; at < root.length; at++) {
    const segment = segments[at];
    if (segment === undefined) return reach === "tree" ? "above" : "apart";
    if (segment === ANY_DEPTH) return "above";
    if (!globsOverlap(segment, root[at] ?? "")) return "apart";
  }
  return root.length;
}

function collectFrom<Value>(folder: Folder<Value>, roots: Anchors["root"], target: PathTarget, found: Value[]): void {
  for (const root of roots) {
    const depth = depthBelow(root, target);
    if (depth === "above") collectAll(folder, found);
    else if (depth !== "apart") collect(folder, target, depth, found);
  }
}

function collect<Value>(folder: Folder<Value>, target: PathTarget, depth: number, found: Value[]): void {
  const segment = target.segments[depth];
  if (segment === ANY_DEPTH || (segment === undefined && target.reach === "tree")) {
    collectAll(folder, found);
    return;
  }
  append(found, folder.values);
  if (folder.anyChild && segment !== undefined) collect(folder.anyChild, target, depth + 1, found);
  if (typeof segment === "string") {
    append(found, folder.byName?.matching(segment));
    const child = folder.children.get(segment);
    if (child) collect(child, target, depth + 1, found);
    return;
  }
  append(found, folder.named);
  if (segment === undefined) return;
  for (const [name, child] of folder.children) {
    if (globsOverlap(segment, name)) collect(child, target, depth + 1, found);
  }
}

function collectAll<Value>(folder: Folder<Value>, found: Value[]): void {
  append(found, folder.values);
  append(found, folder.named);
  for (const child of folder.children.values()) collectAll(child, found);
  if (folder.anyChild) collectAll(folder.anyChild, found);
}
