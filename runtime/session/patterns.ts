import { globsOverlap, parseGlob } from "../../grammar/glob.js";

/** The folder that holds all that a pattern can match. */
export const folderOfPattern = (pattern: string): string => pattern.replace(/\/[^/]*[*?[].*/s, "") || "/";

/** Tells whether a pattern takes in a path. Its `*` may span folders only if it has a `**`. */
export function pathMatcher(pattern: string): (path: string) => boolean {
  const glob = parseGlob(pattern.replaceAll("/**/", "/*"), false);
  const depth = pattern.includes("**") ? undefined : pattern.split("/").length;
  return (path) => (depth === undefined || path.split("/").length === depth) && globsOverlap(glob, path);
}
