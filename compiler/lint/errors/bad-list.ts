import { MAX_DEPTH, MAX_SPLICED_ENTRIES } from "../../load/limits.js";
import type { Check, Problem } from "../check.js";
import { badReferences } from "./unknown-list.js";

const FAULTS = {
  circular: ["holds itself", "a list may name itself only to extend the list of an earlier layer"],
  "negates-exceptions": [
    "cannot be negated, since it holds `!` entries or commands",
    "negate a list that names only what is excused",
  ],
  "too-deep": [`lies within more than ${MAX_DEPTH} other lists`, "name it from the rule itself"],
  "too-many": [
    `brings the policy past ${MAX_SPLICED_ENTRIES} spliced entries`,
    "join the rules that share it, or use wider globs",
  ],
} as const;

export const badList: Check = {
  code: "bad-list",
  severity: "error",
  why: "A list cannot hold itself, be negated while it has `!` entries, or give commands where text is needed.",
  bad: 'lists:\n  keys: ["~/.ssh/*", "!**/*.pub"]\nrules:\n  - { id: home, paths: ["~/**", "!$keys"] }',
  good: 'lists:\n  keys: ["~/.ssh/id_rsa"]\nrules:\n  - { id: home, paths: ["~/**", "!$keys"] }',

  *run(checked): Iterable<Problem> {
    const told = new Set<string>();
    for (const { node, name, fault, rule } of badReferences(checked)) {
      if (fault === "unknown" || told.has(fault)) continue;
      // Once a limit is passed, every later reference passes it too.
      if (fault === "too-deep" || fault === "too-many") told.add(fault);
      const [message, help] = FAULTS[fault];
      yield { span: node.span, rule, message: `the list \`${name}\` ${message}`, help };
    }
    for (const { node, rule } of checked.entries.filter(({ node }) => node.isMap)) {
      const message = "this command is spliced in where text is needed";
      yield { span: node.span, rule, message, help: "keep commands in a list of their own, for `commands`" };
    }
    for (const { node: block, scope, rule } of checked.blocks) {
      for (const { node } of scope.lists.splice(block.list("commands")).filter(({ node }) => !node.isMap)) {
        const help = "write `{ program: … }`; a list of names goes in as `{ program: $name }`";
        yield { span: node.span, rule, message: "this text is spliced in where a command is needed", help };
      }
    }
  },
};
