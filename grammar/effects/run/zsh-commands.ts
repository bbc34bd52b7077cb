// Commands that bash parses as simple ones, and zsh does not.

import type { Assignment, SimpleCommand, Statement, Word } from "../../syntax/tree.js";
import { evaluateWord } from "../expand/word.js";
import type { Shell } from "../state/shell.js";
import { inEveryWorld } from "../state/worlds.js";
import { EFFECT_FIELDS } from "../types.js";
import { enterCompound } from "./last-argument.js";
import { repeat } from "./repeat.js";

function textAt(word: Word | Assignment | undefined, at: 0 | -1): string {
  const part = word?.type === "word" ? word.parts.at(at) : undefined;
  return part?.type === "literal" ? part.text : "";
}

/** zsh closes a group at any `}`, so `{ a } always { b; }` runs two commands where bash sees one. */
export function doubtEarlyClose(shell: Shell, command: SimpleCommand): void {
  let isClosed = false;
  for (const word of command.words) {
    const opens = isClosed && /^(?:\{|always$)/.test(textAt(word, 0));
    if (opens && shell.asZsh()) shell.record.doubt("dynamic-code", EFFECT_FIELDS, shell.spanOf(command));
    const last = textAt(word, -1);
    isClosed = last.endsWith("}") && !last.includes("{") && !textAt(word, 0).includes("{");
  }
}

/** Runs `repeat 3 a && b`, if the statement is that. */
export function runRepeated(
  shell: Shell,
  statement: Statement,
  run: (shell: Shell, statement: Statement) => unknown,
): boolean {
  const pipeline = statement.pipelines[0];
  const command = pipeline?.commands[0];
  if (!pipeline || command?.type !== "simple" || textAt(command.words[0], 0) !== "repeat") return false;
  const [keyword, count, ...words] = command.words;
  const isWhole = keyword?.type === "word" && keyword.parts.length === 1 && command.assignments.length === 0;
  if (!isWhole || count?.type !== "word" || words.length === 0 || !shell.asZsh()) return false;
  const first = { ...pipeline, commands: pipeline.commands.with(0, { ...command, words }) };
  const body = { ...statement, pipelines: statement.pipelines.with(0, first) };
  enterCompound(shell);
  inEveryWorld(shell, count, () => void evaluateWord(shell, count));
  const exit = shell.junction();
  shell.descend();
  repeat(shell, () => {
    const next = shell.junction();
    exit.arrive();
    shell.within({ loops: [...shell.frame.loops, { exit, next }] }, () => run(shell, body));
    next.arrive().resume();
  });
  shell.ascend();
  exit.arrive().resume();
  return true;
}
