// zsh's own builtins.
import type { ProgramModel } from "../../programs/model.js";
import { outputSources } from "../calls/files.js";
import type { Invocation } from "../calls/invocation.js";
import { formatted } from "../calls/printf.js";
import { assign, clobber } from "../expand/assign.js";
import { decodeEscapes } from "../expand/escapes.js";
import { isExact, UNKNOWN, withoutGlobs } from "../marks.js";
import { hide } from "../record/inert.js";
import { output } from "../record/streams.js";
import { STDOUT, TO_COPROCESS } from "../state/descriptors.js";
import { withText } from "../state/shell.js";
import { choose } from "../state/worlds.js";
import { type Builtin, printUnknown } from "./builtin.js";
import { mayBeFlag } from "./hidden-flags.js";
import { isHarmless } from "./zsh-differences.js";

function printed({ args }: Invocation, given: string[]): string {
  const format = args.lastValue("-f");
  if (args.flags.some(({ names }) => !/^-[-rnlNupfv]$/.test(names[0] ?? ""))) return UNKNOWN;
  if (format !== undefined) return formatted(format, given, args.operands);
  // `print` has more escapes than `echo`, and drops the backslash of any other.
  if (!args.has("-r") && given.some((word) => /\\[^nt]/.test(word))) return UNKNOWN;
  const words = args.has("-r") ? given : given.map((word) => decodeEscapes(word, "echo"));
  const end = args.has("-N") ? "\0" : "\n";
  const isEnded = !args.has("-n") && (!args.has("-v") || args.has("-l"));
  return words.join(args.has("-l") ? "\n" : args.has("-N") ? "\0" : " ") + (isEnded ? end : "");
}

const print: Builtin = (call) => {
  const { shell, args, span } = call;
  const [first, second] = args.operands;
  if (first && !args.has("--") && mayBeFlag(first) && (second || first.spread)) clobber(shell, span);
  // Many profiles turn on `promptsubst`, with which a prompt runs its substitutions.
  const prompt = args.has("-P") ? args.operands.find(({ text }) => /[$`\uFDD0]/.test(text)) : undefined;
  if (prompt) call.doubt(prompt, "dynamic-code");
  else for (const word of args.operands) hide(shell.frame.origin, word);
  const words = args.operands.slice(first?.text === "-" && !args.has("--") ? 1 : 0).map(({ text }) => text);
  const data = { text: printed(call, words), sources: outputSources(call) };
  const name = args.lastValue("-v");
  const descriptor = args.has("-p") || args.lastValue("-u") === "p" ? TO_COPROCESS : (args.lastValue("-u") ?? STDOUT);
  if (name !== undefined) assign(shell, name, data, span);
  else if (isExact(descriptor)) output(shell, data, descriptor);
  else clobber(shell, span);
  return undefined;
};

/** Words before a command that leave it to run in this shell. */
const prefix: Builtin = (call) => {
  const { shell, by } = call;
  const words = call.words.slice(1);
  const hasGroup = words.some(({ word }) => word?.parts.some(({ type }) => type === "extended-glob"));
  // A function, an alias or an assignment may follow, and a pattern's group has been read already.
  if (shell.hasDefinitions || hasGroup) call.doubt(call.name, "dynamic-code");
  if (words.length === 0) return undefined;
  // A value that came from a pattern stands for its matches all the same.
  const isPlain = by === "noglob" && words.some(({ text }) => !isExact(text)) && choose(shell, [true, false]);
  return shell.run.invoke(shell, isPlain ? words.map((word) => withText(word, withoutGlobs(word.text))) : words);
};

const setopt: Builtin = (call) => {
  for (const word of call.words.slice(1))
    if (!isHarmless(word.text) || /export|errexit/i.test(word.text.replaceAll("_", "")))
      call.doubt(word, "dynamic-code");
  return printUnknown(call);
};

export const ZSH_BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries({ print, noglob: prefix, nocorrect: prefix, "-": prefix, setopt, unsetopt: setopt }),
);

export const ZSH_MODELS: readonly ProgramModel[] = [
  {
    names: ["print"],
    syntax: "posix",
    switches: "-a -b -c -D -i -l -m -n -N -o -O -p -P -r -R -s -S -z",
    options: { data: "-u -f -C -x -X", name: "-v" },
    operands: "data",
  },
  ...["noglob", "nocorrect", "-", "setopt", "unsetopt"].map(
    (name): ProgramModel => ({ names: [name], syntax: "plain", operands: "name" }),
  ),
];
