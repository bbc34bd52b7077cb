// Builtins that fill variables: `read`, `mapfile`, `printf -v`, `getopts`, `let` and `wait -p`.
import type { Invocation } from "../calls/invocation.js";
import { formatted } from "../calls/printf.js";
import { runProgram } from "../calls/program.js";
import { doubtHiddenCode, evaluate } from "../expand/arithmetic.js";
import { assign } from "../expand/assign.js";
import { assignList } from "../expand/assignments.js";
import { splitAt } from "../expand/builder.js";
import { isExact, isKnown, SOME_NUMBER, UNKNOWN, withoutGlobs } from "../marks.js";
import { hide } from "../record/inert.js";
import { consumeInput, wholeInput } from "../record/streams.js";
import { decided, truthOf } from "../record/tests.js";
import { STDIN } from "../state/descriptors.js";
import type { Data } from "../state/value.js";
import { POSITIONAL, variableValue, wordSeparators } from "../state/variables.js";
import { choose, settle } from "../state/worlds.js";
import type { Builtin } from "./builtin.js";

const MAX_LINES = 32;

/** The lines that may be read. Which of them comes next is not followed. */
function linesOf(
  { shell, args }: Invocation,
  followed: boolean,
): Omit<Data, "text"> & { lines: string[]; shared: boolean } {
  const descriptor = args.lastValue("-u") ?? STDIN;
  const { text, sources, shared } = wholeInput(shell, descriptor);
  consumeInput(shell, descriptor);
  const given = args.lastValue("-d");
  const delimiter = given === undefined ? "\n" : given[0] || "\0";
  const lines = text.split(delimiter);
  if (lines.length > 1 && lines.at(-1) === "") lines.pop();
  if (!followed || !isExact(delimiter)) return { lines: [UNKNOWN], sources, shared };
  const isAll = isKnown(text) && lines.length <= MAX_LINES;
  return { lines: isAll || text === UNKNOWN ? lines : [...lines.slice(0, MAX_LINES), UNKNOWN], sources, shared };
}

/** The last name takes what is left of the line. */
function piecesOf(line: string, separators: string, count: number): string[] {
  if (!isKnown(separators) || (count > 1 && !isExact(line))) return Array(Math.min(count, MAX_LINES)).fill(UNKNOWN);
  const blanks = [...separators].filter((char) => " \t\n".includes(char)).join("");
  let rest = line;
  while (rest !== "" && blanks.includes(rest[0] as string)) rest = rest.slice(1);
  while (rest !== "" && blanks.includes(rest.at(-1) as string)) rest = rest.slice(0, -1);
  const pieces = splitAt(rest, separators);
  if (pieces.length > 1 && pieces.at(-1) === "") pieces.pop();
  if (pieces.length <= count) return pieces;
  let from = 0;
  for (const piece of pieces.slice(0, count - 1)) from = rest.indexOf(piece, from) + piece.length + 1;
  while (from < rest.length && blanks.includes(rest[from] as string)) from++;
  return [...pieces.slice(0, count - 1), rest.slice(from)];
}

export const read: Builtin = (call) => {
  const { shell, args, span } = call;
  const { lines, sources, shared } = linesOf(call, !args.has("-n") && !args.has("-N") && !args.has("-i"));
  const chosen = choose(shell, [...new Set(lines)]);
  const line = !args.has("-r") && chosen.includes("\\") ? UNKNOWN : chosen;
  const array = args.lastValue("-a");
  const names = args.operands.length > 0 ? args.operands.map(({ text }) => text) : ["REPLY"];
  const fill = (text: string): void => {
    const separators = args.operands.length > 0 || array ? wordSeparators(shell) : "";
    const pieces = piecesOf(text, separators, array ? Number.POSITIVE_INFINITY : names.length);
    if (array)
      assignList(
        shell,
        array,
        pieces.map((piece) => ({ text: piece, sources, spread: !isExact(piece) })),
        span,
      );
    else for (const [at, name] of names.entries()) assign(shell, name, { text: pieces[at] ?? "", sources }, span);
  };
  fill(line);
  if (line === UNKNOWN || !(shell.frame.tested || shared)) return undefined;
  // At the end of the input it fails, and the names are empty or hold a line that nothing ended.
  const [success, failure] = [shell.junction().arrive(), shell.junction().arrive()];
  fill("");
  return settle(shell, success, failure.arrive());
};

export const mapfile: Builtin = (call) => {
  const { shell, args } = call;
  for (const callback of args.valuesOf("-C")) call.doubt(callback, "dynamic-code");
  const { lines, sources, shared } = linesOf(call, args.has("-t"));
  const mayShift = shared || args.has("-s") || args.has("-n") || args.has("-O");
  const elements = lines.map((text) => ({ text, sources, spread: mayShift || !isExact(text) }));
  assignList(shell, args.operands[0]?.text ?? "MAPFILE", elements, call.span, args.has("-O"));
  return undefined;
};

export const printf: Builtin = (call) => {
  const { shell } = call;
  const [flag = "", ...others] = call.words.slice(1).map(({ text }) => text);
  if (!flag.startsWith("-v")) {
    runProgram(call);
    return undefined;
  }
  const name = flag === "-v" ? (others.shift() ?? "") : flag.slice(2);
  const [format = "", ...values] = others[0] === "--" ? others.slice(1) : others;
  for (const word of call.words.slice(3)) hide(shell.frame.origin, word);
  assign(shell, name, { text: formatted(format, values, call.words), sources: call.inputs }, call.span);
  return undefined;
};

/** What `getopts` may give for these words. Which of them comes next is not followed. */
function lettersIn(words: readonly string[]): string[] {
  const letters = new Set(["?", ":", ...words.flatMap((word) => (word.startsWith("-") ? [...word.slice(1)] : []))]);
  return words.every(isExact) && letters.size <= MAX_LINES ? [...letters] : [UNKNOWN];
}

export const getopts: Builtin = ({ shell, words, span }) => {
  const positional = variableValue(shell, POSITIONAL);
  const { sources } = positional;
  const isListed = shell.frame.origin.piece && words.length === 3 && positional.kind === "list" && !positional.open;
  const letters = isListed ? lettersIn([...(positional.items?.values() ?? [])]) : [UNKNOWN];
  assign(shell, words[2]?.text ?? "", { text: choose(shell, letters), sources }, span);
  assign(shell, "OPTARG", { text: UNKNOWN, sources }, span);
  assign(shell, "OPTIND", { text: SOME_NUMBER, sources }, span);
  return undefined;
};

export const arithmetic: Builtin = ({ shell, words }) => {
  for (const { text, span } of words.slice(1)) evaluate(shell, withoutGlobs(text), span);
  return undefined;
};

export const wait: Builtin = ({ shell, args, span, inputs }) => {
  const name = args.lastValue("-p");
  if (name !== undefined) assign(shell, name, { text: SOME_NUMBER, sources: inputs }, span);
  return undefined;
};

export const test: Builtin = ({ shell, words }) => {
  words.slice(1).forEach((word, at) => {
    if (words[at]?.text === "-v") doubtHiddenCode(shell, word.text, word.span);
    hide(shell.frame.origin, word);
  });
  if (!shell.frame.origin.piece) return undefined;
  const [name, ...texts] = words.map(({ text }) => text);
  return name === "[" && texts.pop() !== "]" ? undefined : decided(shell, truthOf(texts));
};
