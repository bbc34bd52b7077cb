import type { Invocation } from "../calls/invocation.js";
import { assign, clobber, targetOf } from "../expand/assign.js";
import { carryOut, splitAssignment } from "../expand/assignments.js";
import { isExact, UNKNOWN } from "../marks.js";
import { functionKey, makeLocal } from "../state/scope.js";
import type { Arg } from "../state/shell.js";
import { anyValue, INHERITED, listValue, NO_SOURCES, textValue, UNSET } from "../state/value.js";
import { attributesOf, setAttributes, storeVariable, variableKey } from "../state/variables.js";
import { perhaps } from "../state/worlds.js";
import { type Builtin, printEnvironment, printUnknown, printVariables } from "./builtin.js";

const IMPLIED: Record<string, string> = { export: "x", readonly: "r" };
const ATTRIBUTES = /[^aAilnrux]/g;

interface Changes {
  added: string;
  removed: string;
  isLocal: boolean;
}

function changesOf(call: Invocation, operands: readonly Arg[]): Changes {
  const { args, by } = call;
  const letters = args.flags
    .map(({ names }) => names[0])
    .join("")
    .replace(ATTRIBUTES, "");
  const removed = operands
    .filter(({ text }) => text.startsWith("+"))
    .map(({ text }) => text)
    .join("");
  if (by === "export" && args.has("-n")) return { added: "", removed: "x", isLocal: false };
  return { added: letters + (IMPLIED[by] ?? ""), removed, isLocal: !Object.hasOwn(IMPLIED, by) && !args.has("-g") };
}

function declareOne(call: Invocation, arg: Arg, { added, removed, isLocal }: Changes): void {
  const { shell } = call;
  const { reference, value } = splitAssignment(arg.text);
  const name = reference.replace(/\[.*/s, "");
  if (!isExact(name) || (arg.spread && !isExact(arg.text))) {
    clobber(shell, arg.span);
    return;
  }
  const scope = shell.frame.call;
  if (isLocal && scope?.definition && makeLocal(shell, scope, name)) {
    storeVariable(shell, name, UNSET);
    setAttributes(shell, name, attributesOf(shell, name).replace(/[^x]/g, ""));
  }
  const before = attributesOf(shell, name);
  const letters = [...new Set(before + added)].filter((letter) => !removed.includes(letter)).join("");
  // A variable becomes read-only after it has its value.
  if (letters !== before) setAttributes(shell, name, before.includes("r") ? letters : letters.replace("r", ""));
  if (added.includes("n") && value !== undefined) storeVariable(shell, name, textValue(value, arg.sources));
  else if (!arg.elements && /[aA]/.test(letters) && /^[(\uFDD0]/.test(value ?? "")) {
    // Bash reads a quoted list once more, and runs what is in it.
    call.doubt(arg, "dynamic-code");
    storeVariable(shell, name, anyValue(arg.sources));
  } else if (value !== undefined) carryOut(shell, arg);
  else if (/[aA]/.test(added) && !shell.store.has(variableKey(name)))
    storeVariable(shell, name, listValue(new Map(), NO_SOURCES, false));
  if (letters.includes("r")) setAttributes(shell, name, letters);
  // `declare -g` in a function sets a variable that a local one may hide, and that outlasts it.
  for (let outer = call.args.has("-g") ? scope : undefined; outer; outer = outer.caller) {
    if (outer.locals.has(name)) clobber(shell, arg.span);
  }
}

export const declare: Builtin = (call) => {
  const { operands } = call.args;
  if (call.args.has("-f") || call.args.has("-F")) return printUnknown(call);
  if (operands.length === 0) return call.by === "local" ? printUnknown(call) : printEnvironment(call);
  if (call.args.has("-p") && call.by !== "export") return printVariables(call);
  const changes = changesOf(call, operands);
  const declareAll = (): void => {
    for (const arg of operands) if (!arg.text.startsWith("+")) declareOne(call, arg, changes);
  };
  // Outside a function, bash refuses `local` and zsh takes it.
  if (call.by === "local" && !call.shell.frame.call?.definition) perhaps(call.shell, declareAll);
  else declareAll();
  return undefined;
};

export const unset: Builtin = ({ shell, args }) => {
  const { store } = shell;
  for (const { text, span } of args.operands) {
    if (args.has("-f") && isExact(text)) store.forget(functionKey(text));
    else if (!args.has("-v") && store.has(functionKey(text))) store.add(functionKey(text), [INHERITED]);
    if (args.has("-f") && isExact(text)) continue;
    const [name, subscript] = args.has("-n") ? [text] : (targetOf(shell, text, span) ?? []);
    if (name === undefined) continue;
    if (subscript !== undefined) assign(shell, `${name}[${UNKNOWN}]`, { text: "", sources: NO_SOURCES }, span);
    else if (!attributesOf(shell, name).includes("r")) {
      // Unsetting a caller's local variable uncovers the outer one of that name.
      const mayBare = shell.frame.call?.caller !== undefined && !shell.frame.call.locals.has(name);
      storeVariable(shell, name, UNSET);
      if (mayBare) store.add(variableKey(name), [anyValue(NO_SOURCES)]);
      setAttributes(shell, name, "");
    }
  }
  return undefined;
};
