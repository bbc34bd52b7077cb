import { globsOverlap, includesGlob } from "../../grammar/glob.js";
import { isGap } from "../../runtime/engine/commands/arguments.js";
import { exclusionsOf, globsOf } from "../../runtime/engine/commands/words.js";
import type { Alternatives, CommandMatcher, CommandShape } from "../../runtime/engine/compiled.js";
import { whyBadWordGlob } from "../../runtime/engine/validate.js";
import { ANY_TEXT, about, either, listOf, mapOf, nonEmpty, record, ref, type Schema, texts } from "../json-schema.js";
import type { SourceNode } from "../source/node.js";
import { missed, notIn } from "./gaps.js";
import { compact, type ListReader, type RuleKey, validWords } from "./rule-key.js";

const alternatives = nonEmpty(listOf(ANY_TEXT));

const COMMAND_SHAPE = {
  args: about(
    "The subcommand or first operand, then later ones in order. A list is alternatives, and `!` excuses a word.",
    listOf(alternatives),
  ),
  flags: about("Flags that must all be there. A list is alternatives: [[--force, -f]].", listOf(alternatives)),
  values: about("Flags with the value that each must have.", mapOf(alternatives)),
  env: about("Variables with the value that each must have.", mapOf(alternatives)),
};

export const commandSchema = record(
  {
    program: nonEmpty(texts("The program's name, a glob, or a list of them.")),
    ...COMMAND_SHAPE,
    except: about(
      "Calls that do not count, where all of the call is covered and known.",
      listOf(record(COMMAND_SHAPE)),
    ),
  },
  "program",
);

const commandList: Schema = {
  type: "string",
  pattern: String.raw`^\$`,
  hint: "write a command as a map, such as { program: git, args: [push], flags: [[--force, -f]] }",
};

export const commands: RuleKey<"commands"> = {
  name: "commands",
  schema: about("Programs with their arguments.", listOf(either({ string: commandList, object: ref("command") }))),
  fields: ["exec"],
  impliedFields: () => commands.fields,
  syntax: "word",
  entries: (block, lists) => commandsOf(block, lists).flatMap(wordsOf),
  compile: (block, lists) => commandsOf(block, lists).map((command) => compileCommand(command, lists)),
  gaps: (mine, theirs) =>
    notIn(mine.commands, theirs.commands, includesCommand).map((each) => missed("commands", commandText(each))),
};

export const commandsOf = (node: SourceNode, lists: ListReader): SourceNode[] =>
  lists.splice(node.list("commands")).flatMap((entry) => (entry.node.isMap ? [entry.node] : []));

function compileCommand(node: SourceNode, lists: ListReader): CommandMatcher {
  const except = node.list("except").map((shape) => compileShape(shape, lists));
  const program = validWords(node.list("program"), lists, whyBadWordGlob);
  return { program, ...compileShape(node, lists), ...(except.length > 0 && { except }) };
}

function compileShape(node: SourceNode, lists: ListReader): CommandShape {
  const alternativesOf = ({ items }: SourceNode): Alternatives => validWords(items, lists, whyBadWordGlob);
  const inOrder = (key: string): Alternatives[] => node.list(key).map(alternativesOf);
  const byName = (key: string): Record<string, Alternatives> | undefined => {
    const entries = node.get(key)?.entries.map(([name, word]) => [name, alternativesOf(word)]);
    return entries?.length ? Object.fromEntries(entries) : undefined;
  };
  return compact<CommandShape>({
    args: inOrder("args"),
    flags: inOrder("flags"),
    values: byName("values"),
    env: byName("env"),
  });
}

function wordsOf(command: SourceNode): SourceNode[] {
  const named = ["values", "env"].flatMap((key) => command.get(key)?.entries.map(([, word]) => word) ?? []);
  const words = [...command.list("args"), ...command.list("flags"), ...named].flatMap(({ items }) => items);
  return [...command.list("program"), ...words, ...command.list("except").flatMap(wordsOf)];
}

const commandText = ({ program, args = [], flags = [] }: CommandMatcher): string =>
  [program, ...args, ...flags].map((words) => words.join("|")).join(" ");

export const includesWords = (outer: Alternatives, inner: Alternatives | undefined): boolean =>
  inner !== undefined &&
  globsOf(inner).every((word) => globsOf(outer).some((glob) => includesGlob(glob, word))) &&
  // What `outer` excuses, `inner` must excuse too, or never have matched.
  globsOf(exclusionsOf(outer)).every(
    (excused) =>
      globsOf(exclusionsOf(inner)).some((glob) => includesGlob(glob, excused)) ||
      !globsOf(inner).some((glob) => globsOverlap(glob, excused)),
  );

function includesShape({ args = [], flags = [], values = {}, env = {} }: CommandShape, inner: CommandShape): boolean {
  return (
    args.every((words, at) => includesWords(words, inner.args?.[at])) &&
    flags.length <= (inner.flags?.length ?? 0) &&
    flags.every((words) => inner.flags?.some((other) => includesWords(words, other))) &&
    Object.entries(values).every(([flag, words]) => includesWords(words, inner.values?.[flag])) &&
    Object.entries(env).every(([name, words]) => includesWords(words, inner.env?.[name]))
  );
}

const includesCommand = (outer: CommandMatcher, inner: CommandMatcher): boolean =>
  includesWords(outer.program, inner.program) &&
  includesShape(outer, inner) &&
  (outer.except ?? []).every((shape) => inner.except?.some((other) => includesException(other, shape)));

/** A further entry lets an exception cover more of a list, unless both end alike. */
function includesException(outer: CommandShape, inner: CommandShape): boolean {
  const [mine, theirs] = [outer.args ?? [], inner.args ?? []];
  const last = mine.at(-1);
  return (
    includesShape(outer, inner) &&
    theirs.every((entry, at) => !isGap(entry) || last === undefined || isGap(mine[at] ?? last)) &&
    (last === undefined || theirs.slice(mine.length).every((entry) => includesWords(last, entry)))
  );
}
