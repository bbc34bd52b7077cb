import { type BadReference, BUILT_IN_LISTS } from "../../merge/lists.js";
import type { Scope } from "../../merge/scope.js";
import type { SourceNode } from "../../source/node.js";
import { didYouMean } from "../../suggest.js";
import type { Check, CheckedPolicy, Problem } from "../check.js";

type PlacedReference = BadReference & { scope: Scope; rule: string | undefined };

const leavesOf = (node: SourceNode): SourceNode[] =>
  node.text ? [node] : [...node.items, ...node.entries.map(([, value]) => value)].flatMap(leavesOf);

/** The references that went wrong, each with the rule that it is written in, if any. */
export function* badReferences({ scopes, lists, blocks }: CheckedPolicy): Iterable<PlacedReference> {
  for (const list of lists) {
    scopes.find(({ state }) => state.layer.path === list.document.layer.path)?.lists.splice(list.node.items, list);
  }
  let owners: Map<SourceNode, string | undefined> | undefined;
  for (const scope of scopes) {
    for (const reference of scope.lists.bad.values()) {
      owners ??= new Map(blocks.flatMap(({ node, rule }) => leavesOf(node).map((leaf) => [leaf, rule])));
      yield { ...reference, scope, rule: owners.get(reference.node) };
    }
  }
}

const namesIn = (scope: Scope): string[] =>
  [...scope.state.lists.keys(), ...BUILT_IN_LISTS.keys()].map((name) => `$${name}`);

export const unknownList: Check = {
  code: "unknown-list",
  severity: "error",
  why: "`$name` must name a list of the same layer or an earlier one.",
  bad: "paths: [$keys]",
  good: 'lists:\n  keys: ["~/.ssh/id_*"]\nrules:\n  - { id: keys, paths: [$keys] }',

  *run(checked): Iterable<Problem> {
    if (!checked.sources.complete) return;
    for (const { node, name, fault, scope, rule } of badReferences(checked)) {
      if (fault !== "unknown") continue;
      const define = name === "HOME" ? "write `~` for the home folder" : `define \`${name}\` under \`lists\``;
      const help = didYouMean(`$${name}`, namesIn(scope), define);
      yield { span: node.span, rule, message: `no list is named \`${name}\``, help };
    }
  },
};
