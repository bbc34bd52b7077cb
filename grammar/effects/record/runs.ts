// Where and when each call runs, so that a fact about it can take the earlier parts of the command into account.
import { FACT_VARIABLES } from "../../programs/fact-words.js";
import type { Moment, Run } from "../inspection.js";
import type { Outcome, Shell } from "../state/shell.js";
import { textValue, type Values } from "../state/value.js";
import { DIRECTORY, variableKey } from "../state/variables.js";
import { settle } from "../state/worlds.js";

/** Like a pipe's key, it outlives a subshell. Each value lists the calls that succeeded on one way to here. */
const SUCCEEDED = "|succeeded";

/** Older ones are forgotten, which only makes a later call count on less. */
const MAX_SUCCESSES = 32;

const FACT_KEYS = FACT_VARIABLES.map(variableKey);

const inAll = (values: Values): string[] =>
  values
    .map(({ kind, text }) => (kind === "text" ? text.split(" ") : []))
    .reduce((one, other) => one.filter((index) => other.includes(index)));

/** All the times that one call is followed, as in a loop. */
export class CallRuns implements Run {
  last: Moment;
  ended = Infinity;
  private readonly directories: Values[] = [];
  private readonly successes: Values[] = [];
  private readonly isSecondReading: boolean;
  private readonly cwd: string;
  private changed: Set<string> | undefined = undefined;
  private mayChangeAny = false;

  constructor(
    shell: Shell,
    readonly first: Moment,
  ) {
    this.last = first;
    this.isSecondReading = shell.isSecondReading;
    this.cwd = shell.setting.cwd;
  }

  start(shell: Shell, now: Moment): void {
    // A second reading is no second run: what the first found after this call still comes after it.
    if (shell.isSecondReading === this.isSecondReading) this.last = now;
    const successes = shell.store.get(SUCCEEDED);
    if (this.successes.at(-1) !== successes) this.successes.push(successes);
    this.mayChangeAny ||= shell.clobberedAt > 0 || shell.frame.clearedAt > 0;
    if (shell.assigned.size > 0) this.noteVariables(shell);
  }

  private noteVariables({ store }: Shell): void {
    for (const key of FACT_KEYS) {
      if (!store.has(key) || store.get(key).every(({ kind }) => kind === "inherited")) continue;
      this.changed ??= new Set();
      this.changed.add(key);
    }
  }

  mayChange(variable: string): boolean {
    return this.mayChangeAny || this.changed?.has(variableKey(variable)) === true;
  }

  runsIn(shell: Shell): void {
    const directories = shell.store.get(DIRECTORY);
    if (this.directories.at(-1) !== directories) this.directories.push(directories);
  }

  end(shell: Shell): void {
    this.ended = Math.min(this.ended, shell.record.tick);
  }

  get folders(): string[] {
    return [...new Set(this.directories.flat().map(({ kind, text }) => (kind === "inherited" ? this.cwd : text)))];
  }

  get succeeded(): number[] {
    return inAll(this.successes.flat()).map(Number);
  }
}

/** Only what runs on this call's success may count on it: `git stash && …`, but not `git stash; …`. */
export function noteSuccess(shell: Shell, index: number): Outcome {
  const failure = shell.junction().arrive();
  const indexes = new Set([...inAll(shell.store.get(SUCCEEDED)), String(index)]);
  shell.store.set(SUCCEEDED, [textValue([...indexes].slice(-MAX_SUCCESSES).join(" "))]);
  return settle(shell, shell.junction().arrive(), failure);
}
