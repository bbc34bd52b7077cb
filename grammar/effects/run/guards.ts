// A command that tests a variable, as `[ -n "$DIR" ]` does, is taken to have dealt with its being empty.
import type { Command, Word } from "../../syntax/tree.js";
import { ruleOutEmpty } from "../state/inherited.js";
import type { Shell } from "../state/shell.js";

function testedWords(command: Command): Word[] {
  if (command.type === "conditional") return command.tests.flatMap(({ operands }) => operands);
  if (command.type !== "simple") return [];
  const words = command.words.filter((word) => word.type === "word");
  const name = words[0]?.parts[0];
  // Without quotes an empty value is no word, and `[ -n ]` is true.
  const isTest = name?.type === "literal" && (name.text === "[" || name.text === "test");
  return isTest ? words.filter(({ parts }) => parts[0]?.type === "double-quoted") : [];
}

export function heedGuards(shell: Shell, command: Command): void {
  for (const word of testedWords(command)) {
    const [only, more] = word.parts.flatMap((part) => (part.type === "double-quoted" ? part.parts : part));
    if (only?.type === "parameter" && !more) ruleOutEmpty(shell, only.name);
  }
}
