import { findModel } from "../../../grammar/programs/catalog.js";
import { isSame } from "../../keys/gaps.js";
import type { SourceNode } from "../../source/node.js";
import type { CheckedPolicy } from "../check.js";
import type { LintCheck, Problem } from "../context.js";
import { survivingSpan } from "./changes.js";

/** A team's own models, by the name of the program or tool. */
function modelsOf({ documents }: CheckedPolicy): Map<string, SourceNode> {
  return new Map(
    documents.flatMap(({ root }) => [
      ...root.list("programs").flatMap((model) => model.list("names").map(({ text }) => [text, model] as const)),
      ...(root.get("tools")?.entries ?? []),
    ]),
  );
}

export const modelChanged: LintCheck = {
  code: "model-changed",
  severity: "warning",
  why: "Every rule sees a program or tool through its model, so changing one, or replacing a built-in one, can hide effects from all of them.",
  before: "programs:\n  - { names: [shipit], operands: write }",
  bad: "programs:\n  - { names: [shipit], operands: data }",
  good: "programs:\n  - { names: [shipit], operands: write }\n  - { names: [packit], operands: read }",

  *run(context): Iterable<Problem> {
    if (context.base === undefined) return;
    const [before, after] = [modelsOf(context.base), modelsOf(context)];
    const help = "`policyc explain` shows what a command does now";
    for (const [name, { value, headSpan }] of after) {
      if (before.has(name) ? isSame(before.get(name)?.value, value) : !findModel(name)) continue;
      const message = before.has(name)
        ? `the model of \`${name}\` changed`
        : `this replaces the built-in model of \`${name}\``;
      yield { span: headSpan, message, help };
    }
    for (const [name, { span }] of before) {
      if (!after.has(name))
        yield { span: survivingSpan(context, span), message: `the model of \`${name}\` was removed`, help };
    }
  },
};
