import { shellQuote } from "../../quote.js";
import type { FunctionDefinition } from "../../syntax/tree.js";
import { runText } from "../calls/shell-text.js";
import { UNKNOWN } from "../marks.js";
import { countsOnlyIfFound } from "../record/pieces.js";
import { aliasKey, dropLocals, functionKey, setArguments } from "../state/scope.js";
import { type Arg, argOf, type FunctionCall, type Shell } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { NO_SOURCES, type ShellFunction, UNKNOWN_VALUE, valueOfKind } from "../state/value.js";
import { POSITIONAL, saveVariable, variableKey } from "../state/variables.js";
import { choose, pick } from "../state/worlds.js";
import { EFFECT_FIELDS, type Span } from "../types.js";

const CALLED_BY_ZSH = /^(?:chpwd|zshexit|command_not_found_handler|zsh_directory_name|TRAP[A-Z\d]+)$/;

/** Any program that starts a shell may call an exported function. */
const EXPORTS = /\b(?:export|declare|typeset) -\w*f/;

export function defineFunction(shell: Shell, node: FunctionDefinition): undefined {
  const definition = { body: node.body, origin: shell.frame.origin };
  shell.hasDefinitions = true;
  if (CALLED_BY_ZSH.test(node.name) && shell.asZsh())
    shell.record.doubt("dynamic-code", EFFECT_FIELDS, shell.spanOf(node));
  shell.uncalled ??= new Map();
  const { piece } = definition.origin;
  // A script's own shell ends with it, and a committed file's functions count only where they are called.
  const lasts = shell.frame.scripts.length === 0 || (shell.frame.startedAt === 0 && !countsOnlyIfFound(piece?.span));
  if (lasts && !shell.uncalled.has(node.body)) shell.uncalled.set(node.body, definition);
  if (piece?.shell?.reached.has(node.body) === false) piece.shell.reached.set(node.body, EXPORTS.test(piece.text));
  shell.store.set(functionKey(node.name), [
    valueOfKind("text", "", NO_SOURCES, undefined, undefined, definition, shell.clock++),
  ]);
  return undefined;
}

/** A new shell has the function only if it was exported, which is not followed. */
export function functionNamed(shell: Shell, name: string): ShellFunction | undefined {
  if (!shell.store.has(functionKey(name))) return undefined;
  const { definition, setAt = 0 } = pick(shell, functionKey(name));
  if (!definition || setAt < shell.frame.remoteAt) return undefined;
  return setAt < shell.frame.startedAt ? choose(shell, [definition, undefined]) : definition;
}

export function callFunction(shell: Shell, definition: ShellFunction, words: readonly Arg[], span: Span): undefined {
  const caller = shell.frame.call;
  for (let outer = caller; outer; outer = outer.caller) {
    if (outer.definition?.body !== definition.body) continue;
    shell.record.doubt("dynamic-code", EFFECT_FIELDS, span);
    shell.clobberedAt = shell.clock++;
    return undefined;
  }
  shell.uncalled?.set(definition.body, undefined);
  definition.origin.piece?.shell?.reached.set(definition.body, true);
  const call: FunctionCall = {
    definition,
    caller,
    exit: shell.junction(),
    depth: (caller?.depth ?? 0) + 1,
    locals: new Set(),
  };
  const restoreArguments = saveVariable(shell, POSITIONAL);
  setArguments(shell, words);
  // In zsh, `$0` is the function's name.
  if (shell.frame.dialect === "zsh" && shell.assigned.has("0")) shell.store.add(variableKey("0"), [UNKNOWN_VALUE]);
  shell.descend();
  shell.within({ call, origin: definition.origin, loops: [] }, () => shell.run.command(shell, definition.body));
  shell.ascend();
  call.exit.arrive().resume();
  dropLocals(shell, call);
  restoreArguments();
  return undefined;
}

/** An agent's shell lives on, so a later command may call a function that this one only defines. */
export function runUncalled(shell: Shell): void {
  if (!shell.uncalled) return;
  for (const definition of shell.uncalled.values()) {
    if (!definition) continue;
    const span = shell.spanOf(definition.body, definition.origin);
    const unknown = argOf(UNKNOWN, NO_SOURCES, span, undefined, true);
    inSubshell(shell, { uncalled: true }, () => callFunction(shell, definition, [unknown], span));
  }
}

/** Whether aliases count depends on the shell's options, so the command is followed both with and without. True if with. */
export function runAlias(shell: Shell, [name, ...words]: readonly Arg[]): boolean {
  if (!name || !shell.store.has(aliasKey(name.text))) return false;
  const key = aliasKey(name.text);
  const all = shell.store.get(key);
  const value = choose(shell, all);
  if (value.kind !== "text") return false;
  const text = [value.text, ...words.map((word) => shellQuote(word.text))].join(" ");
  // A trailing space makes the next word an alias too.
  if (/\s$/.test(value.text)) shell.record.doubt("dynamic-code", EFFECT_FIELDS, name.span);
  shell.store.forget(key);
  runText(shell, argOf(text, value.sources, name.span), name.text);
  shell.store.set(key, all);
  return true;
}
