// The op words that explain themselves: an `rm` that was followed whole deletes what was found, and no other word.
import type { Call, Inspection } from "../../../grammar/effects/inspection.js";
import type { ExecEffect, Span } from "../../../grammar/effects/types.js";
import { SpanIndex } from "../activity/span-index.js";
import { firstOpCall, firstPlaceOf, namesOp } from "./op-words.js";

/** What says that a call deletes or changes modes: `rm`, the `rm` of `git rm`, the `-delete` of `find`. */
const ownOpWords = ({ names, subcommandNames, flags }: Call, { program, argv }: ExecEffect): string[] =>
  [
    ...names,
    ...subcommandNames.flat(),
    ...flags.flatMap((flag) => flag.names),
    ...(program === "find" ? argv : []),
  ].filter((word) => (program !== "find" || word === "-delete") && namesOp(word));

export interface Followed {
  /** Where such words stand in the command. */
  opWords: Span[];
  /** The calls' words that the command does not show as they are, less such words. */
  expanded: string;
}

export function followedOps(command: string, { effects, calls, doubts }: Inspection): Followed {
  const inDoubt = new SpanIndex(doubts);
  const isClear = (span: Span | undefined): boolean => inDoubt.overlapping(span).length === 0;
  // A wrapper in doubt may change what its command does.
  const doubtfulCalls = new SpanIndex(effects.exec.filter(({ span }) => !isClear(span)));
  const opWords: Span[] = [];
  const expanded = new Set<string>();
  // Nested text and loops give many calls one span, where one mention is all that they are sure to explain.
  const searched = new Set<string>();
  const explain = (span: Span, word: string, find: (text: string) => Span | undefined): void => {
    if (searched.size === searched.add(`${span} ${word}`).size) return;
    const found = find(command.slice(...span));
    if (found) opWords.push([span[0] + found[0], span[0] + found[1]]);
  };
  effects.exec.forEach((effect, index) => {
    const { span, argv, opaque } = effect;
    const isFollowed = span && !opaque && doubtfulCalls.overlapping(span).length === 0;
    const spelled = argv.filter(namesOp);
    if (!isFollowed || spelled.length === 0) {
      for (const word of spelled) expanded.add(word);
      return;
    }
    const own = ownOpWords(calls[index] as Call, effect);
    for (const word of own) explain(span, word, (text) => firstPlaceOf(word, text));
    const isExplained = (word: string): boolean =>
      own.includes(word) || (word === argv[0] && own.length > 0) || command.slice(...span).includes(word);
    for (const word of spelled) if (!isExplained(word)) expanded.add(word);
  });
  // In another language, the call is where its effect is.
  for (const { op, span } of effects.writes)
    if (op !== "write" && span && isClear(span)) explain(span, "", firstOpCall);
  return { opWords, expanded: [...expanded].join("\n") };
}
