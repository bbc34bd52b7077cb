import { BUILT_IN_LISTS, referenceIn } from "../../merge/lists.js";
import type { LintCheck, Problem } from "../context.js";

export const listInPattern: LintCheck = {
  code: "list-in-pattern",
  severity: "warning",
  why: "Lists are not spliced into regexes. There `$` is the end of the text, so `$name` never matches.",
  bad: 'lists:\n  keys: ["~/.ssh/id_*"]\nrules:\n  - { id: keys, fields: [reads], patterns: [$keys] }',
  good: 'lists:\n  keys: ["~/.ssh/id_*"]\nrules:\n  - { id: keys, fields: [reads], paths: [$keys] }',

  *run({ patterns }): Iterable<Problem> {
    for (const { node, span, block, rule } of patterns) {
      const name = referenceIn(node)?.name;
      if (name === undefined) continue;
      const isList = block?.scope.state.lists.has(name) || BUILT_IN_LISTS.has(name);
      const help = isList ? "splice it in `paths`, `hosts`, `commands` or `by`" : "write `\\$` for a dollar sign";
      yield { span, rule, message: `\`$${name}\` is a regex here, and one that never matches`, help };
    }
  },
};
