// The analyser's reading of a call's words, as far as each word is certain enough to be spelled another way.
import type { Arguments, GivenFlag, PlacedArg } from "../../grammar/effects/calls/arguments.js";
import type { Flag as FlagModel, Model } from "../../grammar/effects/calls/prepared.js";
import { readArguments } from "../../grammar/effects/calls/read-arguments.js";
import { UNKNOWN } from "../../grammar/effects/marks.js";
import { type Arg, argOf } from "../../grammar/effects/state/shell.js";
import type { Located } from "../../grammar/syntax/tree.js";
import { meaningOf } from "./roles.js";
import { quote, type Token } from "./token.js";

export interface Flag {
  name: string;
  model: FlagModel;
  /** As shell text. */
  value: string | undefined;
}

/** One flag or cluster, with its value. */
export interface FlagWords extends Located {
  raw: string;
  /** What stands between it and the word before. */
  gap: string;
  flags: Flag[];
}

export interface CertainArguments {
  args: Arguments;
  /** Undefined for a flag's attached value, and for a slot's default. */
  tokenOf(arg: Arg): Token | undefined;
  subcommandEnd: number;
  flags: FlagWords[];
  /** The words of a command that this one runs. */
  inner: Token[];
  /** False if reading stopped at a word that the model does not explain. */
  complete: boolean;
}

/** How the `at`th flag of its word was typed. Undefined unless the model lists just that spelling. */
function typedName({ model, arg, values }: GivenFlag, at: number, { models }: Arguments): string | undefined {
  if (!model || model.last || model.arity || model.values.length > 1 || values.length > model.values.length) return;
  if (model.values[0]?.some(({ runsWords }) => runsWords)) return;
  const isListed = (name: string): boolean => models.some(({ flags }) => flags.get(name) === model);
  const [whole = ""] = arg.text.split("=");
  const name = whole.length > 2 && isListed(whole) ? whole : `-${arg.text[at + 1]}`;
  const hasStrayEquals = name.length === 2 && arg.text[at + 2] === "=";
  const lacksValue = values[0] ? values[0].whole && !values[0].text : model.values.length > 0 && !model.attached;
  return isListed(name) && !hasStrayEquals && !lacksValue ? name : undefined;
}

export function certainArguments(program: Model, words: Token[], command: string): CertainArguments {
  const argv = words.map(({ value, start, end }) => argOf(value ?? UNKNOWN, [], [start, end]));
  const args = readArguments(program, argv);
  const tokens = new Map(argv.map((arg, at) => [arg, words[at] as Token]));
  const tokenOf = (arg: Arg): Token | undefined => tokens.get(arg);
  const unsure = args.ambiguity?.unknown.map(({ arg }) => arg) ?? [];
  if (program.syntax === "bundled" && argv[1] && !argv[1].text.startsWith("-")) unsure.push(argv[1]);
  if (!args.model.slots.some((slot) => args.holds(slot))) unsure.push(...args.operands);

  const runs = new Map<Arg, FlagWords>();
  for (const given of args.flags) {
    const { arg, model, values } = given;
    if (arg.text === "--") continue;
    const [word, valueWord] = [tokenOf(arg) as Token, values[0] && tokenOf(values[0])];
    const flags = runs.get(arg)?.flags ?? [];
    const name = typedName(given, flags.length, args);
    const isParted = valueWord && command.slice(word.end, valueWord.start).trim() !== "";
    if (!name || !model || word.glob || isParted || (valueWord && (valueWord.glob || valueWord.value === undefined))) {
      unsure.push(arg);
      continue;
    }
    flags.push({ name, model, value: valueWord?.raw ?? (values[0] && quote(values[0].text)) });
    const [start, end] = [word.start, (valueWord ?? word).end];
    const gap = command.slice(words[argv.indexOf(arg) - 1]?.end, start);
    runs.set(arg, { start, end, raw: command.slice(start, end), gap, flags });
  }

  const first = (wanted: string): PlacedArg | undefined =>
    args.placed.find((placed) => placed.isOperand && tokens.has(placed.arg) && meaningOf(placed, args) === wanted);
  const [wrapped, script] = [first("program"), first("rest")];
  const ownCount = wrapped ? argv.indexOf(wrapped.arg) : argv.length;
  const stop = argv.findIndex((arg) => arg.text === UNKNOWN || arg === script?.arg || unsure.includes(arg));
  if (stop > 0 && stop <= ownCount)
    return { ...certainArguments(program, words.slice(0, stop), command), complete: false };

  const explained = new Set([
    ...args.operands,
    ...args.placed.map(({ arg }) => arg),
    ...args.flags.flatMap(({ arg, values }) => [arg, ...values]),
  ]);
  const subcommand = argv.slice(1, ownCount).findLast((arg) => !explained.has(arg) && arg.text !== "--");
  const subcommandEnd = subcommand?.span[1] ?? 0;
  return { args, tokenOf, subcommandEnd, flags: [...runs.values()], inner: words.slice(ownCount), complete: true };
}
