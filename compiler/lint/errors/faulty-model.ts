import { faultsOf } from "../../../grammar/programs/faults.js";
import type { ProgramModel } from "../../../grammar/programs/model.js";
import type { SourceNode } from "../../source/node.js";
import { didYouMean } from "../../suggest.js";
import type { Check, Problem } from "../check.js";
import { badModelProblems } from "./bad-model.js";

const HELP = "mend it; until then, all that this program does is in doubt";

const nodesUnder = (node: SourceNode): SourceNode[] => [
  node,
  ...[...node.items, ...node.entries.map(([, value]) => value)].flatMap(nodesUnder),
];

export const faultyModel: Check = {
  code: "faulty-model",
  severity: "error",
  why: "A model names a flag that it lacks, or lists one twice or in a form that cannot be typed, so it may miss an effect. Until it is mended, its program is in doubt.",
  bad: "programs:\n  deploy: { switches: --force, operands: [{ use: write, when: [--froce] }] }",
  good: "programs:\n  deploy: { switches: --force, operands: [{ use: write, when: [--force] }] }",

  *run({ documents }): Iterable<Problem> {
    for (const program of documents.flatMap(({ root }) => root.list("programs"))) {
      if (badModelProblems(program).length > 0) continue;
      const nodes = nodesUnder(program);
      for (const { model, word, message, choices = [] } of faultsOf([program.value as ProgramModel])) {
        const owner = nodes.find(({ value }) => value === model) ?? program;
        const written = nodesUnder(owner).find(({ text }) => text.split(/[\s|{}]+/).includes(word));
        const at = written?.text.lastIndexOf(word) ?? 0;
        const span = written?.spanOf(at, at + word.length) ?? owner.headSpan;
        yield { span, message: `\`${word}\` ${message}`, help: didYouMean(word, choices, HELP) };
      }
    }
  },
};
