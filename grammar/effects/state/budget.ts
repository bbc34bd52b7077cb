import { MAX_EXPANSIONS } from "../../limits.js";

/** Thrown when following the command would cost too much. It becomes `limit` doubt. */
export class LimitReached extends Error {}

const BASE_STEPS = 100_000;
const STEPS_PER_CHARACTER = 2;
const CHARACTERS_PER_STEP = 200;

/** Keeps the work linear in the command's length, whatever loops, braces and functions multiply. */
export class Budget {
  private steps: number;
  private expansions = MAX_EXPANSIONS;

  constructor(
    commandLength: number,
    private readonly base = BASE_STEPS,
  ) {
    this.steps = base + commandLength * STEPS_PER_CHARACTER;
  }

  /** For a script that is opened. */
  addText(length: number): void {
    this.steps += length;
  }

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw new LimitReached("the command repeats more work than can be followed");
  }

  spendOnText(length: number): void {
    this.spend(length / CHARACTERS_PER_STEP);
  }

  /** False once there have been too many. What is left then counts as unresolved, well before the work runs out. */
  mayExpand(): boolean {
    return this.expansions-- > 0 && this.steps > this.base / 2;
  }
}
