/** There is too much to guess from. It ends in a `block`: a guess that is left out could be the one that matters. */
export class GuessLimitError extends Error {}

/** About a fifth of a second of matching. No command within the size limit reaches it from one or two folders. */
const STEPS = 1_500_000;

/** Bounds the work that grows faster than the command: each word from each folder, and each program with the words after it. */
export class GuessLimit {
  private left = STEPS;

  spend(steps: number, onWhat: string): void {
    this.left -= steps;
    if (this.left < 0) throw new GuessLimitError(`the command is in doubt, and has too many ${onWhat} to check`);
  }
}
