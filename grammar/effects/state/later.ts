// Processes that run beside the shell, and so may be fed by commands that come after them.
import type { Frame, Shell } from "./shell.js";
import { inSubshell } from "./subshell.js";

/**
 * Once this shell has ended, and if `isDue`, runs `work` in a subshell that is as this shell is now.
 * Files and pipes are then as the whole command has left them.
 */
export function runAgainAtEnd(shell: Shell, frame: Frame, work: () => void, isDue?: () => boolean): void {
  const { position } = shell.store;
  const { process } = shell.frame;
  process.jobs ??= [];
  process.jobs.push(() => {
    if (isDue && !isDue()) return;
    inSubshell(shell, frame, () => {
      shell.budget.spend((shell.store.position - position) / 64);
      shell.store.rewindShell(position);
      work();
    });
  });
}
