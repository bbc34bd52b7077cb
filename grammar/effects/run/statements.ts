// Lists, `&&` and `||`, and pipelines.

import type { Command, Pipeline, Statement } from "../../syntax/tree.js";
import { openPipe } from "../record/streams.js";
import { type Endpoint, STDERR, STDIN, STDOUT } from "../state/descriptors.js";
import type { Outcome, Shell } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { optionIsOn, optionMayBeOn } from "../state/variables.js";
import { branch, perhaps, settle } from "../state/worlds.js";
import { isSkipped } from "./branches.js";
import { runInBackground } from "./jobs.js";
import { runRepeated } from "./zsh-commands.js";

const [READS_PIPE, WRITES_PIPE, BOTH_PIPES] = [[STDIN], [STDOUT], [STDIN, STDOUT]];

/** zsh runs it in the current shell, which matters if it changes the shell and something comes after it. */
function runLastStage(shell: Shell, command: Command, run: () => void): void {
  const { store, frame } = shell;
  if (frame.dialect === "zsh") shell.within({}, run);
  else if (optionMayBeOn(shell, "lastpipe")) perhaps(shell, () => shell.within({}, run));
  else {
    const { position } = store;
    const { clobberedAt } = shell;
    const isLast = command.end === shell.origin.text.length && frame.origin === shell.origin && !frame.process.atExit;
    inSubshell(shell, undefined, () => {
      run();
      if (!isLast && shell.mayBeZsh && (store.hasChangedShell(position) || shell.clobberedAt !== clobberedAt))
        shell.asZsh();
    });
  }
}

function runPiped(shell: Shell, commands: readonly Command[]): undefined {
  const { stage } = shell;
  let fed: Endpoint | undefined;
  for (let at = 0; at < commands.length; at++) {
    const command = commands[at] as Command;
    const pipe = at < commands.length - 1 ? openPipe(shell) : undefined;
    const descriptors = new Map(shell.frame.descriptors);
    if (fed) descriptors.set(STDIN, [fed]);
    if (pipe) descriptors.set(STDOUT, [pipe]);
    if (pipe && shell.frame.origin.text.slice(command.end, (commands[at + 1] as Command).start).includes("|&"))
      descriptors.set(STDERR, [pipe]);
    const run = (): void => {
      shell.frame.descriptors = descriptors;
      shell.stage = { command, piped: !fed ? WRITES_PIPE : pipe ? BOTH_PIPES : READS_PIPE };
      shell.run.command(shell, command);
    };
    if (pipe) inSubshell(shell, undefined, run);
    else runLastStage(shell, command, run);
    if (fed?.key !== undefined) shell.store.forget(fed.key);
    fed = pipe;
  }
  shell.stage = stage;
  return undefined;
}

function runPipeline(shell: Shell, { commands, negated }: Pipeline, tested: boolean): Outcome {
  const only = commands.length === 1 ? commands[0] : undefined;
  const outer = tested || negated ? shell.enterFrame() : undefined;
  if (outer) shell.frame.tested = true;
  const outcome = only ? shell.run.command(shell, only) : runPiped(shell, commands);
  if (outer) shell.frame = outer;
  if (!outcome) return undefined;
  if (negated) return { success: outcome.failure, failure: outcome.success };
  if (tested || shell.frame.tested || only?.type !== "simple" || !optionIsOn(shell, "errexit")) return outcome;
  outcome.failure.resume();
  shell.frame.process.exit.arrive();
  outcome.success.resume();
  return undefined;
}

function runAndOr(shell: Shell, statement: Statement): Outcome {
  if (runRepeated(shell, statement, runAndOr)) return undefined;
  const { pipelines, operators } = statement;
  let outcome = runPipeline(shell, pipelines[0] as Pipeline, operators.length > 0);
  for (let at = 0; at < operators.length; at++) {
    const isAnd = operators[at] === "&&";
    const success = shell.junction();
    const failure = shell.junction();
    branch(outcome, success, failure);
    (isAnd ? success : failure).resume();
    const pipeline = pipelines[at + 1] as Pipeline;
    const next = isSkipped(shell, pipeline) ? undefined : runPipeline(shell, pipeline, at + 1 < operators.length);
    outcome = isAnd ? { success: shell.junction(), failure } : { success, failure: shell.junction() };
    branch(next, outcome.success, outcome.failure);
  }
  return outcome && operators.length > 0 ? settle(shell, outcome.success, outcome.failure) : outcome;
}

/** A signal may come at any time. No trap runs inside another. */
function runTraps(shell: Shell): void {
  const { process } = shell.frame;
  const { traps = new Map<string, () => void>() } = process;
  process.traps = undefined;
  for (const trap of traps.values()) perhaps(shell, trap);
  process.traps = new Map([...traps, ...(shell.frame.process.traps ?? [])]);
}

/** In the command itself, statements that nothing reaches are followed all the same. */
export function runStatements(shell: Shell, statements: readonly Statement[]): Outcome {
  const { process } = shell.frame;
  let outcome: Outcome;
  for (const statement of statements) {
    if (isSkipped(shell, statement)) continue;
    const isWatched = process.atExit !== undefined;
    if (statement.background) runInBackground(shell, () => runAndOr(shell, statement));
    outcome = statement.background ? undefined : runAndOr(shell, statement);
    if (isWatched && optionMayBeOn(shell, "errexit")) process.exit.arrive();
    if (!process.traps) continue;
    runTraps(shell);
    outcome = undefined;
  }
  return outcome;
}
