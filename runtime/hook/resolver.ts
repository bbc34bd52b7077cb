import { isBeneath } from "../../grammar/effects/paths.js";
import { type Budget, expandGlob, isDeep, isExhausted } from "./globs.js";
import { linkFollower } from "./links.js";

export const GLOB_BUDGET: Budget = { entries: 200_000, matches: 10_000 };
/** Walking a whole tree on every search would be felt. Like `grep -r`, the rest is judged by its pattern alone. */
const DEEP_GLOB_BUDGET: Budget = { entries: 5000, matches: 500 };

/** Links on macOS, and spelled this way in rules. */
const SYSTEM_FOLDERS = ["/tmp", "/etc", "/var"];

export interface Resolver {
  resolve(path: string, glob: boolean): string[];
  /** A shell glob that matched more than could be looked at. */
  overflow?: string;
}

export interface ResolverOptions {
  /** Folders that rules speak of, such as the workspace. One may be reached through a link, and keeps its name. */
  folders: string[];
  /** By where a folder really is: the usual place, under which rules know it. */
  moved?: Record<string, string>;
}

export const isWithin = (path: string, folder: string): boolean => path === folder || isBeneath(path, folder);

/** Resolves links and globs on the real file system, for one call. */
export function createResolver({ folders, moved = {} }: ResolverOptions): Resolver {
  const follow = linkFollower();
  const [shallow, deep] = [{ ...GLOB_BUDGET }, { ...DEEP_GLOB_BUDGET }];
  const known = new Map<string, string[]>();
  let names: [real: string, name: string][] | undefined;

  function named(path: string): string {
    names ??= [...folders, ...SYSTEM_FOLDERS].flatMap((name) =>
      follow(name).map((real): [string, string] => [real, name]),
    );
    const [real = "", name = ""] = names.find(([folder]) => isWithin(path, folder)) ?? [];
    return name + path.slice(real.length);
  }

  function expand(pattern: string): string[] {
    if (pattern.endsWith("/**/*")) return [];
    // To a shell, a last `**` is `*`.
    if (isDeep(pattern)) return expandGlob(pattern.replace(/\/\*\*$/, "/*"), deep);
    const matches = expandGlob(pattern, shallow);
    if (isExhausted(shallow)) resolver.overflow ??= pattern;
    return matches;
  }

  function standsFor(path: string, glob: boolean): string[] {
    // Under a linked folder, a pattern is a pattern for the target too.
    const paths = [path, ...(glob ? expand(path) : [])].flatMap((each) => [each, ...follow(each).map(named)]);
    const usual = Object.entries(moved).flatMap(([folder, name]) =>
      paths.filter((each) => isWithin(each, folder)).map((each) => name + each.slice(folder.length)),
    );
    return [...new Set([...paths, ...usual])].slice(1);
  }

  const resolver: Resolver = {
    resolve(path, glob) {
      const key = `${glob}${path}`;
      const paths = known.get(key) ?? standsFor(path, glob);
      known.set(key, paths);
      return paths;
    },
  };
  return resolver;
}
