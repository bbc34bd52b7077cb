import { readCall } from "../../../grammar/effects/call.js";
import type { ProgramModel } from "../../../grammar/programs/model.js";
import { commandsOf } from "../../keys/commands.js";
import type { Scope } from "../../merge/scope.js";
import type { SourceNode } from "../../source/node.js";
import type { LintCheck, Problem } from "../context.js";

type Advice = Pick<Problem, "message" | "help">;
/** `before` is the program and the arguments that lead up to the word. */
type WordTest = (word: string, before: string[], programs: readonly ProgramModel[] | undefined) => Advice | undefined;

const SEVERAL_WORDS = /^[\w.-]+(?: +[\w.=-]+)+$/;

const inProgram: WordTest = (word) =>
  SEVERAL_WORDS.test(word)
    ? {
        message: `no program is named \`${word}\``,
        help: "give `program` its name alone, and put the other words in `args` and `flags`",
      }
    : undefined;

const inArgs: WordTest = (word, before, programs) => {
  const count = (key: "flags" | "subcommandNames", ...words: string[]): number =>
    readCall([...before, ...words], programs)[key].length - readCall(before, programs)[key].length;
  if (SEVERAL_WORDS.test(word)) {
    if (count("subcommandNames", ...word.split(/ +/)) === 0) return undefined;
    return { message: `\`${word}\` is matched as one word`, help: "give each word an entry, and put flags in `flags`" };
  }
  if (!/^--?\w/.test(word) || count("flags", word) === 0) return undefined;
  return { message: `\`${word}\` is a flag, and \`args\` holds none`, help: `write \`flags: [${word}]\`` };
};

const inFlags: WordTest = (word, before, programs) => {
  if (!/^\w[\w-]*$/.test(word)) return undefined;
  if (readCall([...before, word], programs).flags.some(({ names }) => names.includes(word))) return undefined;
  const help = `write \`${word.length > 1 ? "--" : "-"}${word}\`, or put the word in \`args\``;
  return { message: `\`${word}\` is no flag`, help };
};

function* misplacedIn(command: SourceNode, { lists, models }: Scope): Iterable<Problem> {
  function* among(items: SourceNode[], test: WordTest, leads: string[][]): Iterable<Problem> {
    for (const { value, node } of lists.splice(items)) {
      const [advice, ...others] = leads.map((before) => test(value, before, models.programs));
      if (advice && others.every(Boolean)) yield { span: node.span, ...advice };
    }
  }

  yield* among(command.list("program"), inProgram, [[]]);
  let leads = lists.words(command.list("program")).map((program) => [program]);
  for (const { items } of command.list("args")) {
    yield* among(items, inArgs, leads);
    leads = leads.map((before) => [...before, ...lists.words(items).slice(0, 1)]);
  }
  for (const { items } of command.list("flags")) yield* among(items, inFlags, leads);
}

export const misplacedWord: LintCheck = {
  code: "misplaced-word",
  severity: "warning",
  why: "A call is taken apart into its program, arguments and flags, so a word that is sought in the wrong part is never found.",
  bad: "commands: [{ program: git, args: [push, --force] }]",
  good: "commands: [{ program: git, args: [push], flags: [--force] }]",

  *run({ blocks }): Iterable<Problem> {
    for (const { node, scope, rule } of blocks) {
      for (const command of commandsOf(node, scope.lists)) {
        for (const problem of misplacedIn(command, scope)) yield { ...problem, rule };
      }
    }
  },
};
