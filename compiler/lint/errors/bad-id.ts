import { EGRESS_RULE_IDS } from "../../merge/egress.js";
import type { Check, Problem } from "../check.js";

const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

export const badId: Check = {
  code: "bad-id",
  severity: "error",
  why: "An id names the rule's matcher file, which must be the same file on Linux, macOS and Windows.",
  bad: 'rules:\n  - { id: keys, paths: ["~/.ssh/**"] }\n  - { id: Keys, paths: ["~/.aws/**"] }',
  good: 'rules:\n  - { id: keys, paths: ["~/.ssh/**"] }\n  - { id: aws-keys, paths: ["~/.aws/**"] }',

  *run({ scopes }): Iterable<Problem> {
    const spellings = new Map(EGRESS_RULE_IDS.map((id) => [id, id]));
    for (const { id, node } of scopes.flatMap(({ state }) => state.definitions)) {
      const other = spellings.get(id.toLowerCase()) ?? id;
      spellings.set(id.toLowerCase(), other);
      const at = { span: node.get("id")?.span ?? node.span, rule: id };
      if (other !== id) {
        const help = `write \`${other}\` to override that rule, or choose another id`;
        yield { ...at, message: `\`${id}\` differs from \`${other}\` only by case`, help };
      } else if (DEVICE.test(id) || /\.d?$/i.test(id)) {
        yield {
          ...at,
          message: `\`${id}\` cannot name a module everywhere`,
          help: `rename it, as \`${id.replaceAll(".", "-")}-rule\``,
        };
      }
    }
  },
};
