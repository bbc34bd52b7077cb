import { includesGlob, parseGlob } from "../../../grammar/glob.js";
import type { PathSubject } from "../activity/subject.js";
import { ANY_DEPTH, type Anchors, type PathGlob } from "./glob.js";

/** The glob names a file right in the subject's tree, and the program is told to skip it, as by `zip -x`. */
export function isLeftOut(
  { anchor, segments }: PathGlob,
  { leavesOut, target }: PathSubject,
  anchors: Anchors,
): boolean {
  const name = segments.at(-1);
  if (!leavesOut || !name || segments.includes(ANY_DEPTH)) return false;
  return (
    anchors[anchor].some((root) => root.length + segments.length === target.segments.length + 1) &&
    leavesOut.some((pattern) => includesGlob(parseGlob(pattern, true), name))
  );
}
