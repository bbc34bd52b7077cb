import { parsePathGlobs } from "../paths/glob.js";
import { covers } from "../paths/match.js";
import { bySign, type KeyTest } from "./key-test.js";

const globsOf = bySign(parsePathGlobs);

/** `MatcherLookup` indexes paths itself, together with `patterns`, so that a path is read once. */
export const paths: KeyTest<string[]> = {
  isTarget: true,
  covers: (entries, subject, hit, activity) =>
    subject.kind === "path" &&
    globsOf(entries).wanted.some((glob) => covers(glob, subject.target, activity.anchors, hit)),
  keeps: (entries, subject, hit, activity) =>
    subject.kind !== "path" ||
    !globsOf(entries).excused.some((glob) => covers(glob, subject.target, activity.anchors, hit)),
};
