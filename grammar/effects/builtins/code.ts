// Builtins that run text, or keep it to run later.

import { ACTIVATION_SCRIPT } from "../../programs/places.js";
import { flowsAsCode } from "../calls/code.js";
import { runWordsAsText } from "../calls/commands.js";
import { outputSources } from "../calls/files.js";
import { followScript } from "../calls/follow.js";
import type { Invocation } from "../calls/invocation.js";
import { programPath } from "../calls/lookups.js";
import { withValuesHidden } from "../calls/script-files.js";
import { findScript, keepFromGuesses } from "../calls/scripts.js";
import { runText } from "../calls/shell-text.js";
import { splitAssignment } from "../expand/assignments.js";
import { isExact, UNKNOWN } from "../marks.js";
import { hint } from "../record/doubts.js";
import { absolutePath } from "../record/files.js";
import { hide } from "../record/inert.js";
import { output } from "../record/streams.js";
import { aliasKey, setArguments } from "../state/scope.js";
import type { Arg, Outcome } from "../state/shell.js";
import { INHERITED, textValue } from "../state/value.js";
import { POSITIONAL, saveVariable } from "../state/variables.js";
import { EFFECT_FIELDS } from "../types.js";
import { type Builtin, printUnknown } from "./builtin.js";

const afterFlags = (words: readonly Arg[]): Arg[] => words.slice(words[1]?.text === "--" ? 2 : 1);

export const evaluateText: Builtin = (call) => {
  let outcome: Outcome;
  const words = afterFlags(call.words);
  if (words.length === 0) return undefined;
  runWordsAsText(call, words, (text) => {
    const followed = runText(call.shell, text, call.by);
    ({ outcome } = followed);
    return followed.shown;
  });
  return outcome;
};

function runSourced(call: Invocation, code: Arg, name: string, words: readonly Arg[]): void {
  const { shell } = call;
  flowsAsCode(call, code);
  const restore = words.length > 0 ? saveVariable(shell, POSITIONAL) : undefined;
  if (restore) setArguments(shell, words);
  const caller = shell.frame.call;
  const exit = shell.junction();
  const scope = caller
    ? { ...caller, exit }
    : { definition: undefined, caller, exit, depth: 0, locals: new Set<string>() };
  call.extraText += shell.within({ call: scope }, () => runText(shell, code, call.by, name)).shown;
  exit.arrive().resume();
  restore?.();
}

export const source: Builtin = (call) => {
  const { shell } = call;
  const [file, ...words] = afterFlags(call.words);
  if (!file) return undefined;
  const { content, files } = findScript(call, file);
  for (const opened of files) {
    const part = { text: withValuesHidden(opened.text), line: 1 };
    followScript(call, opened, (code) => runSourced(call, code, file.text, words), part);
  }
  if (content) runSourced(call, content, file.text, words);
  if (content || files.length > 0) return undefined;
  // Unlike a script that runs in a shell of its own, this one can change what every later word means.
  if (ACTIVATION_SCRIPT.test(absolutePath(shell, file.text)) && isExact(file.text)) call.markOpaque();
  else shell.record.doubt("dynamic-code", EFFECT_FIELDS, call.span);
  for (const word of words) hint(shell, word, "value", call.by);
  if (isExact(file.text)) keepFromGuesses(shell, file);
  shell.clobberedAt = shell.clock++;
  return printUnknown(call);
};

export const trap: Builtin = (call) => {
  const { shell } = call;
  const [action, ...signals] = afterFlags(call.words);
  if (!action || /^-[lp]*$/.test(action.text) || (signals.length === 0 && !action.spread)) return printUnknown(call);
  flowsAsCode(call, action);
  const run = (): void => void runText(shell, action, call.by);
  const { process } = shell.frame;
  process.atExit = (process.atExit ?? new Map()).set(action.text, run);
  // Set in a function, zsh's EXIT trap runs when that returns.
  if (!signals.every(({ text }) => /^(?:exit|0)$/i.test(text)) || (shell.frame.call && shell.asZsh()))
    process.traps = (process.traps ?? new Map()).set(action.text, run);
  return undefined;
};

export const alias: Builtin = (call) => {
  const { shell } = call;
  shell.hasDefinitions = true;
  for (const word of afterFlags(call.words)) {
    const { reference, value } = splitAssignment(word.text);
    if (!isExact(reference)) call.doubt(word, "dynamic-code");
    else if (value === undefined) printUnknown(call);
    else shell.store.set(aliasKey(reference), [textValue(value, word.sources), INHERITED]);
    hide(shell.frame.origin, word);
  }
  return undefined;
};

/** `command` and `builtin` run their words in this shell, past any function. */
export const bypass: Builtin = (call) => {
  const { shell, args } = call;
  if (args.has("-V")) return printUnknown(call);
  if (args.has("-v")) {
    const path = programPath(
      call,
      args.operands.map(({ text }) => text),
    );
    return void output(shell, { text: path ?? UNKNOWN, sources: outputSources(call) });
  }
  return args.operands.length > 0 ? shell.run.invoke(shell, args.operands) : undefined;
};
