import type { WriteOp } from "../../grammar/effects/types.js";
import type { Alternatives, CommandMatcher, CommandShape, Matchers } from "../../runtime/engine/compiled.js";
import { whyBadHostEntry, whyBadPathGlob, whyBadWordGlob } from "../../runtime/engine/validate.js";
import { compilePatterns, patternsInForce, textsOf } from "../keys/patterns.js";
import type { SourceNode } from "../source/node.js";
import type { Lists } from "./lists.js";

/** Drops keys that hold nothing, which keeps generated code short. */
export function compact<Shape extends object>(loose: { [Key in keyof Shape]: Shape[Key] | undefined }): Shape {
  const holds = (value: unknown): boolean => value !== undefined && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(loose).filter(([, value]) => holds(value))) as Shape;
}

/** The matchers of a rule, a `from` or an allowlist entry. A bad entry is left out here, and reported by its check. */
export function compileMatchers(node: SourceNode, lists: Lists, dotAll = true): Matchers {
  const sound = (key: string, whyBad: (entry: string) => string | undefined, from = lists): string[] =>
    from.words(node.list(key)).filter((entry) => whyBad(entry) === undefined);
  return compact<Matchers>({
    patterns: compilePatterns([...new Set(textsOf(patternsInForce(node)))], dotAll),
    paths: sound("paths", whyBadPathGlob, lists.forPaths),
    hosts: sound("hosts", whyBadHostEntry),
    commands: commandsOf(node, lists).map((command) => compileCommand(command, lists)),
    ops: textsOf(node.list("ops")) as WriteOp[],
    tree: node.get("tree")?.value as boolean | undefined,
    loaded: node.get("loaded")?.value as boolean | undefined,
    by: sound("by", whyBadWordGlob),
    remote: node.get("remote")?.value as boolean | undefined,
  });
}

export const commandsOf = (node: SourceNode, lists: Lists): SourceNode[] =>
  lists.splice(node.list("commands")).flatMap((entry) => (entry.node.isMap ? [entry.node] : []));

const alternatives = (node: SourceNode | undefined, lists: Lists): Alternatives =>
  lists.words(node?.items ?? []).filter((word) => whyBadWordGlob(word) === undefined);

function compileCommand(node: SourceNode, lists: Lists): CommandMatcher {
  const except = node.list("except").map((shape) => compileShape(shape, lists));
  const program = alternatives(node.get("program"), lists);
  return { program, ...compileShape(node, lists), ...(except.length > 0 && { except }) };
}

function compileShape(node: SourceNode, lists: Lists): CommandShape {
  const inOrder = (key: string): Alternatives[] => node.list(key).map((word) => alternatives(word, lists));
  const byName = (key: string): Record<string, Alternatives> | undefined => {
    const entries = node.get(key)?.entries.map(([name, word]) => [name, alternatives(word, lists)]);
    return entries?.length ? Object.fromEntries(entries) : undefined;
  };
  return compact<CommandShape>({
    args: inOrder("args"),
    flags: inOrder("flags"),
    values: byName("values"),
    env: byName("env"),
  });
}

/** The `fields` that are written, or else those that the matchers speak of. */
export function fieldsOf(node: SourceNode): string[] {
  if (node.list("fields").length > 0) return [...new Set(textsOf(node.list("fields")))];
  const has = (key: string): boolean => node.list(key).length > 0;
  const implied = {
    exec: has("commands"),
    reads: has("paths") && !has("ops"),
    writes: has("paths"),
    net_dst: has("hosts"),
  };
  return Object.entries(implied).flatMap(([field, isImplied]) => (isImplied ? [field] : []));
}
