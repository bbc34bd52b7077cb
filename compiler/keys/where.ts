import { INPUT_PREFIX, inputFact } from "../../runtime/engine/facts/event.js";
import type { Fact } from "../../runtime/engine/facts/fact.js";
import { FACTS, factNamed, factsAmong } from "../../runtime/engine/facts/index.js";
import { FIELD_NAMES } from "../../runtime/engine/fields.js";
import { isPositive } from "../../runtime/engine/keys/key-test.js";
import { whyBadPathGlob, whyBadWordGlob } from "../../runtime/engine/validate.js";
import { about, flag, nonEmpty, record, type Schema, texts } from "../json-schema.js";
import type { SourceNode } from "../source/node.js";
import { includesWords } from "./commands.js";
import { listGaps } from "./gaps.js";
import { includesPath } from "./paths.js";
import { type ListReader, type RuleKey, validWords } from "./rule-key.js";

const schemaOf = (fact: Fact): Schema => (fact.kind === "flag" ? flag(fact.about) : nonEmpty(texts(fact.about)));

/** Also for an example's `facts`. */
export const FACTS_SCHEMA: Schema = {
  ...record(Object.fromEntries([...FACTS].map(([name, fact]) => [name, schemaOf(fact)]))),
  patternProperties: { "^input[.].": schemaOf(inputFact(INPUT_PREFIX)) },
};

/** With no target beside it, `where.tool` is what the rule is about. */
export const namesTool = (block: SourceNode): boolean => block.get("where")?.get("tool") !== undefined;

const writtenIn = (block: SourceNode): [name: string, fact: Fact, node: SourceNode][] =>
  factsAmong(block.get("where")?.entries.map(([name]) => name) ?? []).flatMap(([name, fact]) => {
    const node = block.get("where")?.get(name);
    return node ? [[name, fact, node]] : [];
  });

function compileEntries({ kind, respell }: Fact, node: SourceNode, lists: ListReader): string[] {
  if (kind === "flag") return [String(node.value)];
  if (kind === "path") return validWords(node.items, lists.forPaths ?? lists, whyBadPathGlob);
  const entries = validWords(node.items, lists, whyBadWordGlob);
  if (!respell) return entries;
  return entries.map((entry) => (isPositive(entry) ? respell(entry) : `!${respell(entry.slice(1))}`));
}

export const where: RuleKey<"where"> = {
  name: "where",
  schema: about(
    "Facts that must all match. `!` excuses. One that is not known fires a rule, and voids an exception.",
    FACTS_SCHEMA,
  ),
  fields: FIELD_NAMES,
  syntax: "word",
  entries: (block) =>
    writtenIn(block).flatMap(([, { kind }, node]) => (kind === "flag" || kind === "path" ? [] : node.items)),
  pathEntries: (block) => writtenIn(block).flatMap(([, { kind }, node]) => (kind === "path" ? node.items : [])),
  compile(block, lists) {
    const entries = writtenIn(block).map(([name, fact, node]) => [name, compileEntries(fact, node, lists)]);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  },
  gaps: (mine, theirs) =>
    Object.entries(mine.where ?? {}).flatMap(([name, entries]) => {
      const isPath = factNamed(name)?.kind === "path";
      const orAll = (some: string[] = []): string[] => (some.some(isPositive) ? some : [isPath ? "/**" : "*", ...some]);
      const includes = isPath ? includesPath : (outer: string, inner: string) => includesWords([outer], [inner]);
      const isNarrower = listGaps("where", orAll(entries), orAll(theirs.where?.[name]), includes).length > 0;
      return isNarrower ? { key: "where", text: `\`where\` is narrower in \`${name}\`` } : [];
    }),
};
