import { about, listOf, nonEmpty, WORD } from "../json-schema.js";
import { narrowed } from "./gaps.js";
import { compilePatterns, patternGaps, textsOf } from "./patterns.js";
import type { RuleKey } from "./rule-key.js";

export const adds: RuleKey<"adds"> = {
  name: "adds",
  schema: about(
    "Only writes that add text which one of these regexes finds. What was there before does not count.",
    nonEmpty(listOf(WORD)),
  ),
  fields: ["writes"],
  impliedFields: () => adds.fields,
  compile: (block) => compilePatterns(textsOf(block.list("adds")), false),
  gaps(mine, theirs) {
    if (!mine.adds) return [];
    return theirs.adds ? patternGaps("adds", mine.adds, theirs.adds) : narrowed("adds", true);
  },
};
