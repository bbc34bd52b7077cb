import { EFFECT_FIELDS } from "../../grammar/effects/types.js";
import { isPositive } from "../../runtime/engine/keys/key-test.js";
import { whyBadWordGlob } from "../../runtime/engine/validate.js";
import { texts } from "../json-schema.js";
import { includesWords } from "./commands.js";
import { listGaps } from "./gaps.js";
import { type RuleKey, validWords } from "./rule-key.js";

const orAll = (entries: string[] = []): string[] => (entries.some(isPositive) ? entries : ["*", ...entries]);

export const by: RuleKey<"by"> = {
  name: "by",
  schema: texts("Only effects of these programs. `!` excuses a program."),
  fields: EFFECT_FIELDS,
  syntax: "word",
  compile: (block, lists) => validWords(block.list("by"), lists, whyBadWordGlob),
  gaps(mine, theirs) {
    const gaps = listGaps("by", orAll(mine.by), orAll(theirs.by), (outer, inner) => includesWords([outer], [inner]));
    return gaps.length > 0 ? [{ key: "by", text: "`by` leaves out more programs" }] : [];
  },
};
