import { RULE_KEYS } from "../keys/index.js";
import type { SourceNode } from "../source/node.js";
import type { MatcherBlock, MatcherEntry, WrittenSetting } from "./check.js";

/** An entry that several rules reach through one list is given once, with the first of them. */
export function entriesOf(blocks: readonly MatcherBlock[]): MatcherEntry[] {
  const entries: MatcherEntry[] = [];
  const seen = {
    path: new Set<SourceNode>(),
    host: new Set<SourceNode>(),
    word: new Set<SourceNode>(),
    package: new Set<SourceNode>(),
  };
  for (const { node, scope, rule } of blocks) {
    const add = (kind: MatcherEntry["kind"], items: SourceNode[]): void => {
      for (const entry of scope.lists.splice(items)) {
        if (!seen[kind].has(entry.node)) entries.push({ ...entry, kind, rule });
        seen[kind].add(entry.node);
      }
    };
    for (const { name, syntax, entries: listed, pathEntries } of RULE_KEYS) {
      if (syntax) add(syntax, listed?.(node, scope.lists) ?? node.list(name));
      if (pathEntries) add("path", pathEntries(node));
    }
  }
  return entries;
}

export function egressHosts({ key, node }: WrittenSetting): MatcherEntry[] {
  const sections = key === "egress" ? [node, ...(node.get("agents")?.entries.map(([, own]) => own) ?? [])] : [];
  const listed = sections.flatMap((section) => [...section.list("allow"), ...section.list("deny")]);
  return [...listed, ...(key === "egress_allowlist" ? node.items : [])]
    .map((entry) => entry.get("host") ?? entry)
    .map((host) => ({ kind: "host", value: host.text, node: host, rule: undefined }));
}
