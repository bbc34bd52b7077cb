import type { Activity } from "./activity/activity.js";

/** A folder that a call may run in, or a path that it may touch. The hook looks there for further rules. */
export interface Place {
  path: string;
  use: "runs" | "reads" | "writes";
  /** Anything beneath it may be touched. */
  tree: boolean;
}

const folderBefore = (path: string, at: number): string =>
  path.slice(0, path.lastIndexOf("/", at) + 1).slice(0, -1) || "/";

/** Guesses count too. A pattern stands for its folder's tree, unless its wildcards are in its last name alone. */
export function placesOf(activity: Activity): Place[] {
  const { directories, unknownDirectories, effects } = activity.inspection;
  const places = directories.map((path): Place => ({ path, use: "runs", tree: false }));
  // A folder that a pattern or an unknown value names may be any beneath the part that is plain.
  for (const path of [...directories, ...unknownDirectories]) {
    const wild = path.search(/[*?[]/);
    if (wild >= 0) places.push({ path: folderBefore(path, wild), use: "runs", tree: true });
  }
  const add = (use: Place["use"], path: string, glob: boolean | undefined, tree: boolean | undefined): void => {
    const wild = glob ? path.search(/[*?[]/) : -1;
    if (wild < 0) places.push({ path, use, tree: tree === true });
    else {
      const folder = folderBefore(path, wild);
      places.push({ path: folder, use, tree: tree === true || /\/|\*\*/.test(path.slice(wild)) });
    }
  };
  for (const use of ["reads", "writes"] as const) {
    for (const { path, glob, tree, remote } of effects[use]) if (!remote) add(use, path, glob, tree);
    for (const guess of activity.guessed(use)) {
      if (guess.kind === "path" && !guess.remote)
        add(use, guess.path, guess.target.glob, guess.target.reach === "tree");
    }
  }
  return places;
}
