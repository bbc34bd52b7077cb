import { isDeepStrictEqual } from "node:util";
import type { PolicyDocument } from "../../load/sources.js";
import { placeOf } from "../../source/file.js";
import type { SourceNode } from "../../source/node.js";
import type { Check, Problem, WrittenSetting } from "../check.js";

type Named = [name: string, node: SourceNode];

const idsOf = (root: SourceNode, key: string): Named[] =>
  root
    .list(key)
    .flatMap((item) => item.entries.filter(([name]) => name === "id").map(([, id]): Named => [id.text, id]));

const NAMES: Record<string, (root: SourceNode) => Named[]> = {
  rule: (root) => idsOf(root, "rules"),
  "allowlist entry": (root) => idsOf(root, "allowlists"),
  list: (root) => root.get("lists")?.entries ?? [],
  tool: (root) => root.get("tools")?.entries ?? [],
  program: (root) =>
    root.list("programs").flatMap((model) => model.list("names").map((name): Named => [name.text, name])),
};

/** Settings whose keys merge, so that a second file loses nothing of the first. */
const MERGING = ["semantic_guard", "subagent_gate", "scrub", "log"];

/** Only a warning, since policies that do this have always loaded. */
function* replacedSettings(settings: readonly WrittenSetting[]): Iterable<Problem> {
  const seen = new Map<string, SourceNode>();
  for (const { key, node, document } of settings.filter(({ key }) => !MERGING.includes(key))) {
    const earlier = seen.get(`${groupOf(document)} ${key}`);
    seen.set(`${groupOf(document)} ${key}`, node);
    if (earlier === undefined || isDeepStrictEqual(earlier.value, node.value)) continue;
    const message = `this replaces the setting \`${key}\` at ${placeOf(earlier.headSpan)}`;
    yield { span: node.headSpan, severity: "warning", message, help: "keep one of them, or join them" };
  }
}

/** A layer's own files may override what it includes. */
const groupOf = ({ layer, included }: PolicyDocument): string => `${layer.kind} ${layer.path} ${included}`;

export const duplicateId: Check = {
  code: "duplicate-id",
  severity: "error",
  why: "Within one layer, a second rule, list or model of the same name would quietly replace the first.",
  bad: 'rules:\n  - { id: keys, paths: ["~/.ssh/**"] }\n  - { id: keys, paths: ["~/.aws/**"] }',
  good: 'rules:\n  - { id: ssh-keys, paths: ["~/.ssh/**"] }\n  - { id: aws-keys, paths: ["~/.aws/**"] }',

  *run({ documents, settings }): Iterable<Problem> {
    yield* replacedSettings(settings);
    for (const [kind, namesIn] of Object.entries(NAMES)) {
      const seen = new Map<string, SourceNode>();
      for (const document of documents) {
        for (const [name, node] of namesIn(document.root)) {
          const key = `${groupOf(document)} ${name}`;
          const first = seen.get(key);
          if (first === undefined) seen.set(key, node);
          else {
            yield {
              span: node.text === name ? node.span : node.headSpan,
              rule: kind === "rule" ? name : undefined,
              message: `the ${kind} \`${name}\` is already defined at ${placeOf(first.headSpan)}`,
              help: "rename one of them, or join them; to override it, put the change in a later layer",
            };
          }
        }
      }
    }
  },
};
