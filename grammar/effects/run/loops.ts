import type { ArithmeticFor, For, Statement, While } from "../../syntax/tree.js";
import { evaluate } from "../expand/arithmetic.js";
import { assign, clobber } from "../expand/assign.js";
import { lookUp } from "../expand/lookup.js";
import { expandText, expandToArgs } from "../expand/word.js";
import { isExact, UNKNOWN } from "../marks.js";
import { markProse } from "../record/inert.js";
import { type Arg, argOf, type Loop, type Shell } from "../state/shell.js";
import type { Junction } from "../state/store.js";
import { NO_SOURCES, sourcesOf } from "../state/value.js";
import { attributesOf, POSITIONAL, variableKey } from "../state/variables.js";
import { branch, inEveryWorld } from "../state/worlds.js";
import { repeat } from "./repeat.js";

const MAX_SURE_TURNS = 24;

function runBody(shell: Shell, body: readonly Statement[], exit: Junction): void {
  const loop: Loop = { exit, next: shell.junction() };
  shell.within({ loops: [...shell.frame.loops, loop] }, () => shell.run.statements(shell, body));
  loop.next.arrive().resume();
}

export function runWhile(shell: Shell, { condition, body, until }: While): undefined {
  const exit = shell.junction();
  const turn = (): void => {
    const loop: Loop = { exit, next: shell.junction() };
    const outcome = shell.within({ tested: true, loops: [...shell.frame.loops, loop] }, () =>
      shell.run.statements(shell, condition),
    );
    branch(outcome, until ? exit : loop.next, until ? loop.next : exit);
    loop.next.resume();
    runBody(shell, body, exit);
  };
  // A script's loop over its arguments is followed turn by turn, for as long as it cannot end.
  for (let turns = 0; shell.frame.origin.piece && turns < MAX_SURE_TURNS && !exit.reached; turns++) {
    const before = shell.store.get(variableKey(POSITIONAL));
    turn();
    if (shell.store.get(variableKey(POSITIONAL)) === before) break;
  }
  repeat(shell, turn);
  exit.resume();
  return undefined;
}

export function runArithmeticFor(shell: Shell, { header, body }: ArithmeticFor): undefined {
  const span = shell.spanOf(header);
  const [start = "", test = "", step = ""] = expandText(shell, header).text.split(";");
  const run = (text: string): void => void inEveryWorld(shell, header, () => void evaluate(shell, text, span));
  const exit = shell.junction();
  run(start);
  repeat(shell, () => {
    run(test);
    exit.arrive();
    runBody(shell, body, exit);
    run(step);
  });
  exit.resume();
  return undefined;
}

function itemsOf(shell: Shell, command: For): Arg[] {
  const span = shell.spanOf(command);
  if (!command.words) {
    const { items, open, sources } = lookUp(shell, POSITIONAL, undefined, span);
    return items.map((text) => argOf(text, sources, span, undefined, open));
  }
  const argv: Arg[] = [];
  for (const word of command.words) {
    markProse(shell.frame.origin, word);
    expandToArgs(shell, word, argv);
  }
  return argv;
}

export function runFor(shell: Shell, command: For): undefined {
  const { variable, body, select } = command;
  const span = shell.spanOf(command);
  const items = itemsOf(shell, command);
  const exit = shell.junction();
  const turn = (item: Pick<Arg, "text" | "sources">): void => {
    inEveryWorld(shell, command, () => {
      // A loop over a name reference points it at each name in turn.
      if (attributesOf(shell, variable).includes("n")) clobber(shell, span);
      assign(shell, variable, item, span);
      return undefined;
    });
    runBody(shell, body, exit);
  };
  const turnAnyTimes = (item: Pick<Arg, "text" | "sources">): void => {
    const after = shell.junction();
    repeat(shell, () => {
      after.arrive();
      turn(item);
      after.arrive();
    });
    after.resume();
  };

  if (select) assign(shell, "REPLY", { text: UNKNOWN, sources: NO_SOURCES }, span);
  for (const [at, item] of items.entries()) {
    if (at > 0 && !shell.budget.mayExpand()) {
      turnAnyTimes({ text: UNKNOWN, sources: sourcesOf(items) });
      break;
    }
    if (select || (item.spread && !isExact(item.text))) turnAnyTimes(item);
    else turn(item);
  }
  // In the command itself every branch counts as taken, so a body is followed even if its list is empty.
  if (select || (items.length === 0 && !shell.frame.origin.piece)) turnAnyTimes({ text: UNKNOWN, sources: NO_SOURCES });
  exit.arrive().resume();
  return undefined;
}
