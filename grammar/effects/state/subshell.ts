import { type Frame, newProcess, type Shell } from "./shell.js";

/** Joins every way out of the current shell, then runs what waits for its end. */
export function endProcess(shell: Shell): void {
  const { exit, atExit } = shell.frame.process;
  exit.arrive().resume();
  shell.store.unreachable = false;
  if (atExit) for (const work of [...atExit.values()]) work();
  const { jobs } = shell.frame.process;
  // A later one may feed an earlier one, whose descriptor it inherited.
  if (jobs) for (const job of jobs.toReversed()) job();
}

/** Runs `work` in a copy of the shell: only what it does to files and pipes lasts. */
export function inSubshell(shell: Shell, changes: Partial<Frame> | undefined, work: () => void): void {
  const { store, clobberedAt } = shell;
  const { position, unreachable } = store;
  const process = newProcess(store);
  const outer = shell.enterFrame();
  const { frame } = shell;
  if (changes) Object.assign(frame, changes);
  frame.process = process;
  // A `return`, `break` or `continue` in here ends no more than the subshell.
  frame.call = outer.call && { ...outer.call, exit: process.exit };
  frame.loops = outer.loops.length > 0 ? [{ exit: process.exit, next: process.exit }] : outer.loops;
  store.unreachable = false;
  work();
  endProcess(shell);
  shell.frame = outer;
  store.rewindShell(position);
  store.unreachable = unreachable;
  shell.clobberedAt = clobberedAt;
}
