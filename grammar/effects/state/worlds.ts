// A command whose words may have several values is run once for each combination, or *world*.
// So the code that expands and runs it sees one value at a time, and `cp $f $f.bak` keeps its two `$f` alike.
import type { Located } from "../../syntax/tree.js";
import { EFFECT_FIELDS } from "../types.js";
import type { Choices, Outcome, Shell } from "./shell.js";
import type { Junction } from "./store.js";
import { UNKNOWN_VALUE, type Value, type Values } from "./value.js";

const MAX_WORLDS = 512;

/** One of `options`; the others get their turn in later worlds. */
export function choose<Option>(shell: Shell, options: readonly Option[]): Option {
  if (options.length === 1) return options[0] as Option;
  shell.choices ??= { made: [], next: 0 };
  const { choices } = shell;
  const choice = choices.made[choices.next] ?? { index: 0, count: options.length };
  choices.made[choices.next++] = choice;
  return options[Math.min(choice.index, options.length - 1)] as Option;
}

/** One value of `key`, which it then keeps for the rest of this world. */
export function pick(shell: Shell, key: string, values: Values = shell.store.get(key)): Value {
  if (values.length <= 1) return values[0] ?? UNKNOWN_VALUE;
  const value = choose(shell, values);
  shell.store.set(key, [value]);
  return value;
}

function advance(choices: Choices): boolean {
  choices.next = 0;
  for (let last = choices.made.at(-1); last; last = choices.made.at(-1)) {
    if (++last.index < last.count) return true;
    choices.made.pop();
  }
  return false;
}

/** Sends the state after a command to `success` and to `failure`. */
export function branch(outcome: Outcome, success: Junction, failure: Junction): void {
  outcome?.success.resume();
  success.arrive();
  outcome?.failure.resume();
  failure.arrive();
}

/** Leaves the store holding both states. */
export function settle(shell: Shell, success: Junction, failure: Junction): Outcome {
  const either = shell.junction();
  branch({ success, failure }, either, either);
  either.resume();
  return { success, failure };
}

/** `node` is the text that `work` runs. */
export function inEveryWorld<Node extends Located>(
  shell: Shell,
  node: Node,
  work: (shell: Shell, node: Node) => Outcome,
): Outcome {
  const outer = shell.choices;
  const { position, unreachable } = shell.store;
  shell.choices = undefined;
  let outcome = work(shell, node);
  const choices = shell.choices as Choices | undefined;
  if (choices) {
    const [success, failure] = [shell.junction(), shell.junction()];
    branch(outcome, success, failure);
    for (let worlds = 1; advance(choices); worlds++) {
      shell.store.rewind(position);
      shell.store.unreachable = unreachable;
      if (worlds >= MAX_WORLDS || !shell.budget.mayExpand()) {
        shell.record.doubt("unresolved-word", EFFECT_FIELDS, shell.spanOf(node));
        shell.clobberedAt = shell.clock++;
        branch(undefined, success, failure);
        break;
      }
      branch(work(shell, node), success, failure);
    }
    outcome = settle(shell, success, failure);
  }
  shell.choices = outer;
  return outcome;
}

/** Runs `work` as a branch that may or may not be taken. */
export function perhaps(shell: Shell, work: () => void): void {
  const after = shell.junction().arrive();
  work();
  after.arrive().resume();
}
