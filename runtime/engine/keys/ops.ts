import type { WriteOp } from "../../../grammar/effects/types.js";
import type { KeyTest } from "./key-test.js";

export const ops: KeyTest<WriteOp[]> = {
  standsAlone: true,
  keeps: (wanted, subject) =>
    subject.field !== "writes" || wanted.some((op) => subject.kind === "path" && op === subject.op),
  keepsInRawText: (wanted, field, activity) =>
    field !== "writes" || wanted.some((op) => op === "write" || activity.guesses.wholeCommand().input.ops.includes(op)),
};
