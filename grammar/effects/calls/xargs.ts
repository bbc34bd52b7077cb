import { isExact, UNKNOWN } from "../marks.js";
import { consumeInput, input, NOTHING, withInput } from "../record/streams.js";
import { type Arg, argOf, withText } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import type { Data } from "../state/value.js";
import { readFile } from "./files.js";
import type { Invocation } from "./invocation.js";
import { doubtUnplacedWords } from "./unplaced.js";

const QUOTED_WORD = /(?:"[^"\n]*"|'[^'\n]*'|\\.|[^\s"'\\])+/gs;
const QUOTING = /"([^"]*)"|'([^']*)'|\\(.)/gs;

function unquoted(text: string): string {
  if (!/["'\\]/.test(text)) return text;
  return text.replace(
    QUOTING,
    (_, double?: string, single?: string, escaped?: string) => double ?? single ?? escaped ?? "",
  );
}

function itemsOf({ args }: Invocation, text: string, byLine: boolean): string[] {
  const delimiter = args.has("-0") ? "\0" : args.lastValue("-d")?.replace("\\n", "\n").replace("\\0", "\0");
  if (delimiter !== undefined) return delimiter.length === 1 && isExact(delimiter) ? text.split(delimiter) : [UNKNOWN];
  return (byLine ? text.split("\n").map((line) => line.trimStart()) : (text.match(QUOTED_WORD) ?? [])).map(unquoted);
}

function inputOf(call: Invocation): Data {
  const [file] = call.args.valuesOf("-a");
  if (file) return { text: UNKNOWN, sources: readFile(call, file).sources };
  const data = input(call.shell);
  consumeInput(call.shell);
  return data;
}

/** The items that each run of the command gets. */
function batchesOf(call: Invocation, text: string, byLine: boolean): string[][] {
  const { args } = call;
  const items = (part: string): string[] => itemsOf(call, part, byLine).filter(Boolean);
  const all = items(text);
  if (byLine) return all.map((item) => [item]);
  if (args.has("-l") || args.has("-L"))
    return [all, ...text.split("\n").map(items)].filter((batch, at) => at === 0 || batch.length > 0);
  const size = Number(args.lastValue("-n"));
  if (!(size >= 1) || all.length === 0) return [all];
  return Array.from({ length: Math.ceil(all.length / size) }, (_, at) => all.slice(at * size, (at + 1) * size));
}

export function runXargs(call: Invocation): void {
  const { shell, args } = call;
  doubtUnplacedWords(call);
  const { text, sources } = inputOf(call);
  shell.record.flow(sources, call.effect);
  const placeholder =
    args.lastValue("-I") ?? args.lastValue("-J") ?? args.lastValue("-i") ?? (args.has("-i") ? "{}" : undefined);
  const command = args.operands.length > 0 ? args.operands : [call.madeUp("echo")];
  const item = (value: string): Arg => argOf(value, sources, call.span, undefined, !isExact(value));
  const wordsFor = (batch: readonly string[]): Arg[] => {
    if (!placeholder) return [...command, ...batch.map(item)];
    const filled = (word: Arg): Arg => {
      const arg = withText(word, word.text.split(placeholder).join(batch[0] ?? ""));
      arg.sources = sources;
      return arg;
    };
    return command.map((word) => (word.text.includes(placeholder) ? filled(word) : word));
  };
  if (placeholder !== undefined && !isExact(placeholder)) call.doubt(call.madeUp(placeholder), "unresolved-word");
  const batches = batchesOf(call, text, placeholder !== undefined);
  for (const batch of batches.length > 0 ? batches : [[UNKNOWN]]) {
    const isFollowed = shell.budget.mayExpand();
    inSubshell(shell, args.has("-a") ? {} : withInput(shell, NOTHING), () => {
      shell.run.invoke(shell, wordsFor(isFollowed ? batch : [UNKNOWN]), { external: true });
    });
    if (!isFollowed) break;
  }
}
