// `set`, `shopt` and `shift`.
import type { Invocation } from "../calls/invocation.js";
import { isOpen, itemsOf } from "../expand/lookup.js";
import { isExact, UNKNOWN } from "../marks.js";
import { setArguments } from "../state/scope.js";
import type { Arg } from "../state/shell.js";
import { indexed, listValue } from "../state/value.js";
import { POSITIONAL, setOption, storeVariable, variableValue } from "../state/variables.js";
import { type Builtin, printEnvironment, printUnknown } from "./builtin.js";

const BY_LETTER: Record<string, string> = {
  e: "errexit",
  u: "nounset",
  a: "allexport",
  k: "keyword",
  H: "histexpand",
  B: "braceexpand",
};
const FOLLOWED = new Set(["errexit", "nounset", "allexport", "dotglob", "nullglob", "lastpipe", "cdable_vars"]);
/** Options that change how later commands are read, when set this way. */
const NOT_FOLLOWED = new Map([
  ["keyword", true],
  ["histexpand", true],
  ["braceexpand", false],
  ["localvar_inherit", true],
  ["nocasematch", true],
  ["nocaseglob", true],
]);

function change(call: Invocation, arg: Arg, name: string, on: boolean): void {
  if (!isExact(name) || NOT_FOLLOWED.get(name) === on) call.doubt(arg, "dynamic-code");
  else if (FOLLOWED.has(name)) setOption(call.shell, name, on);
}

export const set: Builtin = (call) => {
  const { shell } = call;
  const words = call.words.slice(1);
  if (words.length === 0) return printEnvironment(call);
  for (let word = words[0]; word && /^[-+]/.test(word.text); word = words[0]) {
    words.shift();
    if (word.text === "--" || word.text === "-") {
      if (word.text === "--" || words.length > 0) setArguments(shell, words);
      return undefined;
    }
    for (const letter of word.text.slice(1)) {
      const name = letter === "o" ? words.shift()?.text : (BY_LETTER[letter] ?? letter);
      if (name === undefined) return printUnknown(call);
      change(call, word, name, word.text[0] === "-");
    }
  }
  if (words[0]?.text.startsWith(UNKNOWN)) setOption(shell, "errexit", false);
  if (words.length > 0) setArguments(shell, words);
  return undefined;
};

export const shopt: Builtin = (call) => {
  const words = call.words.slice(1);
  const flags = words
    .filter(({ text }) => text.startsWith("-"))
    .map(({ text }) => text)
    .join("");
  if (!/[su]/.test(flags) && words.every(({ text }) => isExact(text))) return printUnknown(call);
  for (const word of words) change(call, word, word.text, flags.includes("s"));
  return undefined;
};

export const shift: Builtin = ({ shell, words }) => {
  const value = variableValue(shell, POSITIONAL);
  const items = [...itemsOf(value).values()];
  const count = Number(words[1]?.text ?? 1);
  if (Number.isNaN(count) || isOpen(value))
    storeVariable(shell, POSITIONAL, listValue(indexed(items), value.sources, true));
  else if (count <= items.length)
    storeVariable(shell, POSITIONAL, listValue(indexed(items.slice(count)), value.sources, false));
  return undefined;
};
