// Code that runs at an unknown time may run between any two statements, and pass on what it sees there.
import { covers, join, now, optionsOf, type Value } from "./values.js";
import type { Round, State, Variable } from "./variables.js";

interface Task {
  /** Follows the code once more. */
  again(): Round;
  seen: Map<Variable, Value | undefined>;
  addedAt: number;
}

/** Unknown data stands for whatever a later run may give. Any other result was taken at its word. */
export const isTelling = (result: Value): boolean =>
  optionsOf(result).some(({ kind }) => kind !== "unknown" && kind !== "constant" && kind !== "number");

export class Pending {
  isCatchingUp = false;
  private readonly stale = new Set<Task>();
  /** Those that change what other code can see. Which objects they read is not known. */
  private readonly writers: Task[] = [];

  constructor(private readonly state: State) {}

  /** `first` is the round in which the code was followed first. */
  add(first: Round, writes: boolean, again: () => Round): void {
    const task: Task = { again, seen: new Map(), addedAt: now() };
    this.watch(task, first);
    if (!writes) return;
    this.writers.push(task);
    this.state.sharedAt = now();
  }

  private watch(task: Task, { inputs }: Round): void {
    for (const [variable, value] of inputs) {
      const { seen } = task;
      if (!seen.has(variable))
        variable.watchers.push((next) => covers(seen.get(variable), next) || this.stale.add(task));
      seen.set(variable, value ? join(seen.get(variable), value) : seen.get(variable));
    }
  }

  /** Follows again each task that may now see something new. */
  catchUp(): void {
    if (this.isCatchingUp) return;
    this.noteChanges();
    this.isCatchingUp = true;
    // One task may make another stale. The budget ends those that never settle.
    for (const task of this.stale) {
      this.watch(task, task.again());
      this.noteChanges();
      this.stale.delete(task);
    }
    this.isCatchingUp = false;
  }

  private noteChanges(): void {
    const { state, stale, writers } = this;
    for (let at = writers.length - 1; at >= 0 && (writers[at] as Task).addedAt > state.oldestChange; at--)
      stale.add(writers[at] as Task);
    state.oldestChange = Number.POSITIVE_INFINITY;
  }
}
