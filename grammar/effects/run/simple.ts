import type { SimpleCommand } from "../../syntax/tree.js";
import { programName } from "../call.js";
import { carryOut, expandAssignment, expandDeclared } from "../expand/assignments.js";
import { expandToArgs } from "../expand/word.js";
import { isExact } from "../marks.js";
import { input, isRedirected, output } from "../record/streams.js";
import { STDIN } from "../state/descriptors.js";
import type { Arg, Outcome, Shell } from "../state/shell.js";
import { attributesOf, saveVariable, setAttributes } from "../state/variables.js";
import { callFunction, functionNamed, runAlias } from "./functions.js";
import { invoke } from "./invoke.js";
import { withLastArgument } from "./last-argument.js";
import { withRedirects } from "./redirects.js";
import { doubtEarlyClose } from "./zsh-commands.js";

const MAY_BE_EXEC = new Set(["exec", "command", "builtin"]);
const BARE_EXEC = /^(?:(?:command|builtin|-p|--) )*exec(?: -[cl]*a \S*| -\S+)*$/;

function dispatch(shell: Shell, command: SimpleCommand, words: readonly Arg[]): Outcome {
  if (!shell.hasDefinitions) return invoke(shell, words);
  if (runAlias(shell, words)) return undefined;
  const definition = functionNamed(shell, words[0]?.text ?? "");
  return definition ? callFunction(shell, definition, words.slice(1), shell.spanOf(command)) : invoke(shell, words);
}

/** `A=1 command`: the variables are exported to the command, and are gone after it. */
function runWithAssignments(shell: Shell, command: SimpleCommand, words: readonly Arg[]): undefined {
  const restorers = command.assignments.map((assignment) => {
    const arg = expandAssignment(shell, assignment);
    const restore = saveVariable(shell, assignment.name);
    carryOut(shell, arg);
    setAttributes(shell, assignment.name, `${attributesOf(shell, assignment.name)}x`);
    return restore;
  });
  dispatch(shell, command, words);
  for (const restore of restorers.reverse()) restore();
  return undefined;
}

const runWords = (shell: Shell, command: SimpleCommand, words: readonly Arg[]): Outcome =>
  command.assignments.length > 0 ? runWithAssignments(shell, command, words) : dispatch(shell, command, words);

function runRedirected(shell: Shell, command: SimpleCommand, words: readonly Arg[]): Outcome {
  const { text } = words[0] as Arg;
  const opensInput = command.redirects.some(({ operator }) => operator.startsWith("<"));
  const by = opensInput && isExact(text) ? programName(text, shell.setting.programs) : "<";
  const lasting = MAY_BE_EXEC.has(text) && BARE_EXEC.test(words.map((word) => word.text).join(" "));
  return withRedirects(shell, command.redirects, by, lasting, () => runWords(shell, command, words));
}

function runWithoutWords(shell: Shell, command: SimpleCommand): Outcome {
  for (const assignment of command.assignments) carryOut(shell, expandAssignment(shell, assignment));
  return withRedirects(shell, command.redirects, "<", false, () => {
    // zsh runs `cat` where there are only redirects.
    const copies = command.assignments.length === 0 && command.redirects.length > 0 && isRedirected(shell, STDIN);
    if (shell.frame.printsInput || (copies && shell.asZsh())) output(shell, input(shell));
    return undefined;
  });
}

function runExpanded(shell: Shell, command: SimpleCommand, words: readonly Arg[]): Outcome {
  if (words.length === 0) return runWithoutWords(shell, command);
  return command.redirects.length > 0 ? runRedirected(shell, command, words) : runWords(shell, command, words);
}

export function runSimple(shell: Shell, command: SimpleCommand): Outcome {
  const words: Arg[] = [];
  if (command.words.length > 2) doubtEarlyClose(shell, command);
  for (const word of command.words) {
    if (word.type === "word") expandToArgs(shell, word, words);
    else for (const arg of expandDeclared(shell, word)) words.push(arg);
  }
  if (!shell.usesLastArgument) return runExpanded(shell, command, words);
  return withLastArgument(shell, words, () => runExpanded(shell, command, words));
}
