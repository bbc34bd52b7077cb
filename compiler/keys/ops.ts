import { WRITE_OPS, type WriteOp } from "../../grammar/effects/types.js";
import { about, listOf, oneOf } from "../json-schema.js";
import { narrowed, notIn } from "./gaps.js";
import type { RuleKey } from "./rule-key.js";

export const ops: RuleKey<"ops"> = {
  name: "ops",
  schema: about("Only these kinds of write.", listOf(oneOf(WRITE_OPS))),
  fields: ["writes"],
  compile: (block) => block.list("ops").map(({ text }) => text as WriteOp),
  gaps: ({ ops }, theirs) => narrowed("ops", ops !== undefined && notIn(ops, theirs.ops ?? [...WRITE_OPS]).length > 0),
};
