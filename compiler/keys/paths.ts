import { type Anchors, type PathGlob, type PathTarget, parsePathGlobs } from "../../runtime/engine/paths/glob.js";
import { covers } from "../../runtime/engine/paths/match.js";
import { whyBadPathGlob } from "../../runtime/engine/validate.js";
import { texts } from "../json-schema.js";
import { listGaps } from "./gaps.js";
import { type RuleKey, validWords } from "./rule-key.js";

export const paths: RuleKey<"paths"> = {
  name: "paths",
  schema: texts("Globs that start with /, ~/, ./ (the workspace) or **/. `!` excuses; `$name` splices a list."),
  fields: ["reads", "writes", "content"],
  impliedFields: (block) => (block.list("ops").length > 0 || block.get("adds") ? ["writes"] : ["reads", "writes"]),
  syntax: "path",
  compile: (block, lists) => validWords(block.list("paths"), lists.forPaths ?? lists, whyBadPathGlob),
  gaps: (mine, theirs) => listGaps("paths", mine.paths, theirs.paths, includesPath),
};

/** No real folder has these names, so nothing is taken for granted about where home and the workspace are. */
export const ANCHORS: Anchors = { root: [[]], home: [["\0home"]], workspace: [["\0workspace"]] };

export const asTarget = ({ anchor, segments }: PathGlob): PathTarget => ({
  segments: [...(ANCHORS[anchor][0] ?? []), ...segments],
  reach: "self",
  dotfiles: true,
  container: false,
});

export function includesPath(outer: string, inner: string): boolean {
  const globs = parsePathGlobs(outer);
  return parsePathGlobs(inner).every((each) => globs.some((glob) => covers(glob, asTarget(each), ANCHORS, "self")));
}
