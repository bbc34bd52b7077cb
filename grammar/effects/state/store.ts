import { INHERITED, joinValues, type Values } from "./value.js";

const UNTOUCHED: Values = [INHERITED];

/** Files and pipes outlive the subshell that wrote them. */
const isShared = (key: string): boolean => key.startsWith("/") || key.startsWith("|");

/**
 * All that the shell may hold at one point. Each change is logged, so that saving, joining and
 * restoring a state cost as much as what changed, not as much as the state.
 */
export class Store {
  private readonly values = new Map<string, Values>();
  private readonly changedKeys: string[] = [];
  private readonly replaced: Values[] = [];
  /** No path gets here: each has left by `exit`, `return`, `break` or `continue`. */
  unreachable = false;
  /** Counts the changes to anything but files and pipes. */
  shellChanges = 0;

  get position(): number {
    return this.changedKeys.length;
  }

  get(key: string): Values {
    return this.values.get(key) ?? UNTOUCHED;
  }

  has(key: string): boolean {
    return this.get(key) !== UNTOUCHED;
  }

  set(key: string, values: Values): void {
    const old = this.get(key);
    if (old === values) return;
    if (!isShared(key)) this.shellChanges++;
    this.changedKeys.push(key);
    this.replaced.push(old);
    this.values.set(key, values);
  }

  add(key: string, values: Values): void {
    this.set(key, joinValues(this.get(key), values));
  }

  forget(key: string): void {
    this.set(key, UNTOUCHED);
  }

  /** Each key that has changed since `position`, with what it held then. */
  changesSince(position: number): Map<string, Values> {
    const changes = new Map<string, Values>();
    for (let at = this.position - 1; at >= position; at--)
      changes.set(this.changedKeys[at] as string, this.replaced[at] as Values);
    return changes;
  }

  rewind(position: number): void {
    if (position === this.position) return;
    for (const [key, old] of this.changesSince(position)) this.set(key, old);
  }

  /** Whether more than files and pipes differ from what they were at `position`. */
  hasChangedShell(position: number): boolean {
    return [...this.changesSince(position)].some(([key, old]) => !isShared(key) && this.get(key) !== old);
  }

  /** Lets the shell also hold what it did at `position`, but for variables that had no known value. */
  keepShellOf(position: number): void {
    for (const [key, old] of this.changesSince(position))
      if (!isShared(key) && (old !== UNTOUCHED || !key.startsWith("$"))) this.add(key, old);
  }

  /** Undoes what a subshell did to itself. */
  rewindShell(position: number): void {
    for (const [key, old] of this.changesSince(position)) if (!isShared(key)) this.set(key, old);
  }
}

/** A point where paths meet. It holds the join of the states that have arrived. */
export class Junction {
  private joined: Map<string, Values> | undefined = undefined;
  private position = -1;

  constructor(private readonly store: Store) {}

  get reached(): boolean {
    return this.position >= 0;
  }

  arrive(): this {
    const { store } = this;
    if (store.unreachable) return this;
    if (this.reached && this.position < store.position) this.join();
    this.position = store.position;
    return this;
  }

  private join(): void {
    for (const [key, old] of this.store.changesSince(this.position)) {
      const now = this.store.get(key);
      if (now === old) continue;
      this.joined ??= new Map();
      this.joined.set(key, joinValues(this.joined.get(key) ?? old, now));
    }
  }

  /** Goes on from here. */
  resume(): void {
    const { store } = this;
    store.unreachable = !this.reached;
    if (!this.reached) return;
    store.rewind(this.position);
    this.joined?.forEach((values, key) => {
      store.set(key, values);
    });
    this.joined = undefined;
    this.position = store.position;
  }
}
