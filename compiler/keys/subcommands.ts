import { whyBadWordGlob } from "../../runtime/engine/validate.js";
import { texts } from "../json-schema.js";
import { includesWords } from "./commands.js";
import { listGaps } from "./gaps.js";
import { type RuleKey, validWords } from "./rule-key.js";

export const subcommands: RuleKey<"subcommands"> = {
  name: "subcommands",
  schema: texts("Subcommands of any installed program that has no model. `!` excuses a flag, or an earlier word."),
  fields: ["exec"],
  impliedFields: () => subcommands.fields,
  syntax: "word",
  compile: (block, lists) => validWords(block.list("subcommands"), lists, whyBadWordGlob),
  gaps: (mine, theirs) =>
    listGaps("subcommands", mine.subcommands, theirs.subcommands, (outer, inner) => includesWords([outer], [inner])),
};
