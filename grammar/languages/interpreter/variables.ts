// Variables, and the branches and loops that make their values uncertain.
import { covers, join, type List, now, optionsOf, type Table, type Unknown, type Value, widened } from "./values.js";

/** Code that may not run, or not to its end. */
interface Branch {
  openedAt: number;
  isOpen: boolean;
}

/** What one branch assigned. Once it is closed, any of those values may be the one that stayed. */
interface Assignment {
  branch: Branch;
  last: Value;
  all: Value;
}

export class Variable {
  readonly assignments: Assignment[] = [];
  /** Code that runs at an unknown time uses it, so it never loses a value. */
  isShared = false;
  /** Told of each value that it is given. */
  readonly watchers: ((value: Value) => void)[] = [];

  /** A global counts as made at the start, whenever it is first named. */
  constructor(readonly madeAt = now()) {}
}

export class Scope {
  readonly variables = new Map<string, Variable>();

  constructor(
    readonly parent: Scope | undefined,
    names: readonly string[],
    /** Functions do not see the names of the class that they are defined in. */
    readonly isClass = false,
  ) {
    for (const name of names) this.variables.set(name, new Variable());
  }

  find(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.parent?.find(name);
  }
}

/** One pass through a loop's body, and what it took from before. */
export interface Round {
  startedAt: number;
  inputs: Map<Variable, Value | undefined>;
  assigned: Set<Variable>;
  changedObjects: boolean;
  /** It changed a list or table, and not only unknown data. */
  changedKnown: boolean;
  hasSettled: boolean;
}

/** Thrown when following the code would cost too much. */
export class OverBudget extends Error {}

const MAX_ROUNDS = 8;
/** Values get this many rounds to settle by themselves. */
const EXACT_ROUNDS = 2;

export class State {
  /** The loop being followed has not settled, so what is added to an object is widened. */
  isWidening = false;
  /** Objects from before this time may be seen by code that runs later. */
  sharedAt = 0;
  /** When the oldest list or table that has changed lately was made. */
  oldestChange = Number.POSITIVE_INFINITY;
  /** Jumps whose function or loop has not ended yet. */
  private jumps = 0;
  private readonly branches: Branch[] = [{ openedAt: 0, isOpen: true }];
  private readonly rounds: Round[] = [];

  constructor(public steps: number) {}

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw new OverBudget();
  }

  private get branch(): Branch {
    return this.branches.at(-1) as Branch;
  }

  private open(): void {
    this.branches.push({ openedAt: now(), isOpen: true });
  }

  private join(first: Value, second: Value): Value {
    const joined = join(first, second);
    this.spend(optionsOf(joined).length / 2);
    return joined;
  }

  private latest({ assignments }: Variable): Assignment | undefined {
    for (let top = assignments.at(-1); top; top = assignments.at(-1)) {
      if (top.branch.isOpen) return top;
      const below = assignments.at(-2);
      if (!below) {
        top.last = top.all;
        return top;
      }
      assignments.pop();
      below.last = this.join(below.last, top.all);
      below.all = below.branch.openedAt === 0 ? below.last : this.join(below.all, top.all);
    }
    return undefined;
  }

  get(variable: Variable): Value | undefined {
    const latest = this.latest(variable);
    for (const { startedAt, inputs } of this.rounds) {
      const isOlder = !latest?.branch.isOpen || latest.branch.openedAt < startedAt;
      if (isOlder && variable.madeAt < startedAt && !inputs.has(variable)) inputs.set(variable, latest?.last);
    }
    return latest?.last;
  }

  set(variable: Variable, value: Value): void {
    const { branch } = this;
    const latest = this.latest(variable);
    const last = variable.isShared && latest ? this.join(latest.last, value) : value;
    for (const { assigned, startedAt } of this.rounds) if (variable.madeAt < startedAt) assigned.add(variable);
    this.spend(variable.watchers.length / 4);
    for (const watcher of variable.watchers) watcher(value);
    if (latest?.branch !== branch) variable.assignments.push({ branch, last, all: last });
    else {
      latest.last = last;
      latest.all = branch.openedAt === 0 ? last : this.join(latest.all, value);
    }
  }

  /** Gives a new variable the value that it had all along. */
  preset(variable: Variable, value: Value): void {
    variable.assignments.push({ branch: this.branches[0] as Branch, last: value, all: value });
  }

  /** A change to this object surely happens, and only once. */
  isSureFor({ madeAt }: { madeAt: number }): boolean {
    return madeAt > this.branch.openedAt && madeAt > this.sharedAt;
  }

  changed({ madeAt, kind }: List | Table | Unknown): void {
    if (kind !== "unknown") this.oldestChange = Math.min(this.oldestChange, madeAt);
    for (const round of this.rounds) {
      if (madeAt >= round.startedAt) continue;
      round.changedObjects = true;
      round.changedKnown ||= kind !== "unknown";
    }
  }

  /** What follows, up to the end of the function or loop, may be skipped. */
  jump(): void {
    this.jumps++;
    this.open();
  }

  /** Runs `work`, whose own branches end with it. `ended` says how many of its jumps end there too. */
  region<Result>(work: () => Result, ended?: () => number): Result {
    const { jumps, branches } = this;
    const { length } = branches;
    const result = work();
    while (branches.length > length) (branches.pop() as Branch).isOpen = false;
    this.jumps -= ended?.() ?? 0;
    if (this.jumps > jumps) this.open();
    return result;
  }

  perhaps<Result>(work: () => Result): Result {
    return this.region(() => {
      this.open();
      return work();
    });
  }

  round(work: () => void): Round {
    const round: Round = {
      startedAt: now(),
      inputs: new Map(),
      assigned: new Set(),
      changedObjects: false,
      changedKnown: false,
      hasSettled: false,
    };
    this.rounds.push(round);
    this.perhaps(work);
    this.rounds.pop();
    this.spend(round.inputs.size / 4);
    return round;
  }

  /** Runs `work` until another round could find nothing new. Returns the last round. */
  repeat(work: () => void): Round {
    const { isWidening } = this;
    for (let count = 1; ; count++) {
      this.isWidening = count > EXACT_ROUNDS + 1;
      const round = this.round(work);
      this.isWidening = isWidening;
      round.hasSettled = this.settle(round, count >= EXACT_ROUNDS) && !round.changedObjects;
      if (round.hasSettled || count === MAX_ROUNDS) return round;
    }
  }

  private settle({ inputs, assigned }: Round, widens: boolean): boolean {
    let hasSettled = true;
    for (const [variable, before] of inputs) {
      const latest = assigned.has(variable) ? this.latest(variable) : undefined;
      if (!latest) continue;
      this.spend(optionsOf(latest.last).length ** 2 / 16);
      if (covers(before, latest.last)) continue;
      hasSettled = false;
      const isCounter = optionsOf(latest.last).every(({ kind }) => kind === "number");
      if (!widens && !isCounter) continue;
      const wide = widened(latest.last, before);
      latest.last = this.join(latest.last, wide);
      latest.all = this.join(latest.all, wide);
    }
    return hasSettled;
  }
}
