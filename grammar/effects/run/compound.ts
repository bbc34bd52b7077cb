import type { Case, Command, Conditional, If } from "../../syntax/tree.js";
import { doubtHiddenCode, evaluate } from "../expand/arithmetic.js";
import { evaluateWord, expandText } from "../expand/word.js";
import { markInert } from "../record/inert.js";
import type { Arg, Outcome, Shell } from "../state/shell.js";
import { inSubshell } from "../state/subshell.js";
import { anyValue, sourcesOf } from "../state/value.js";
import { storeVariable } from "../state/variables.js";
import { branch, inEveryWorld } from "../state/worlds.js";
import { conditionalOutcome, itemsReached } from "./branches.js";
import { defineFunction } from "./functions.js";
import { heedGuards } from "./guards.js";
import { runCoprocess } from "./jobs.js";
import { enterCompound } from "./last-argument.js";
import { runArithmeticFor, runFor, runWhile } from "./loops.js";
import { withRedirects } from "./redirects.js";
import { runSimple } from "./simple.js";

/** Where zsh puts what `=~` matched. */
const MATCHED = ["MATCH", "match", "MBEGIN", "MEND", "mbegin", "mend"];
const COMPARES_NUMBERS = /^-(?:eq|ne|lt|le|gt|ge)$/;

function runIf(shell: Shell, { branches, otherwise }: If): undefined {
  const end = shell.junction();
  for (const { condition, body } of branches) {
    const [taken, passed] = [shell.junction(), shell.junction()];
    branch(
      shell.within({ tested: true }, () => shell.run.statements(shell, condition)),
      taken,
      passed,
    );
    taken.resume();
    shell.run.statements(shell, body);
    end.arrive();
    passed.resume();
  }
  shell.run.statements(shell, otherwise ?? []);
  end.arrive().resume();
  return undefined;
}

function runCase(shell: Shell, node: Case): undefined {
  const { subject, items } = node;
  const subjects: string[] = [];
  for (const word of [subject, ...items.flatMap(({ patterns }) => patterns)]) {
    markInert(shell.frame.origin, word);
    inEveryWorld(shell, word, () => {
      const { text } = expandText(shell, word);
      if (word === subject) subjects.push(text);
      return undefined;
    });
  }
  const reached = itemsReached(shell, node, subjects);
  const [untried, end] = [shell.junction().arrive(), shell.junction()];
  const hasDefault = items.some(({ patterns }) =>
    patterns.some(({ parts }) => parts.length === 1 && parts[0]?.type === "literal" && parts[0].text === "*"),
  );
  if (!hasDefault && reached?.at(-1) !== false) end.arrive();
  for (const [at, { body, terminator }] of items.entries()) {
    untried.resume();
    shell.store.unreachable ||= reached?.[at] === false;
    shell.run.statements(shell, body);
    end.arrive();
    if (terminator !== ";;") untried.arrive();
  }
  end.resume();
  return undefined;
}

function runConditional(shell: Shell, node: Conditional): Outcome {
  const values: Arg[][] = [];
  for (const { operator, operands } of node.tests) {
    const argv = operands.map((word) => expandText(shell, word));
    values.push(argv);
    for (const word of operands) markInert(shell.frame.origin, word);
    for (const { text, span } of argv) {
      if (COMPARES_NUMBERS.test(operator)) evaluate(shell, text, span);
      else if (operator === "-v") doubtHiddenCode(shell, text, span);
    }
    if (operator !== "=~") continue;
    const isZsh = shell.frame.dialect === "zsh" || (MATCHED.some((name) => shell.assigned.has(name)) && shell.asZsh());
    for (const name of isZsh ? ["BASH_REMATCH", ...MATCHED] : ["BASH_REMATCH"])
      storeVariable(shell, name, anyValue(sourcesOf(argv)));
  }
  return conditionalOutcome(shell, node, values);
}

function runCompound(shell: Shell, command: Exclude<Command, { type: "simple" }>): Outcome {
  switch (command.type) {
    case "group":
      return shell.run.statements(shell, command.body);
    case "subshell":
      return void inSubshell(shell, undefined, () => shell.run.statements(shell, command.body));
    case "coprocess":
      return runCoprocess(shell, command);
    case "if":
      return runIf(shell, command);
    case "case":
      return runCase(shell, command);
    case "while":
      return runWhile(shell, command);
    case "for":
      return runFor(shell, command);
    case "arithmetic-for":
      return runArithmeticFor(shell, command);
    case "conditional":
      return runConditional(shell, command);
    case "arithmetic":
      return void evaluateWord(shell, command.expression);
    case "function":
      return defineFunction(shell, command);
  }
}

function runRedirected(shell: Shell, command: Exclude<Command, { type: "simple" }>): Outcome {
  const outcome = withRedirects(shell, command.redirects, "<", false, () => runCompound(shell, command));
  // A redirect may fail, whatever a test inside would give.
  return shell.frame.origin.piece && command.redirects.length > 0 ? undefined : outcome;
}

/** Runs the command, and then each `>(…)` that it opened, which by then has all its input. */
function runOnce(shell: Shell, command: Command): Outcome {
  const { readers: outer, leavesOpen } = shell;
  shell.readers = undefined;
  shell.leavesOpen = false;
  if (command.type !== "simple") enterCompound(shell);
  if (shell.setting.host.variable) heedGuards(shell, command);
  const outcome = command.type === "simple" ? runSimple(shell, command) : runRedirected(shell, command);
  const readers = shell.readers as Shell["readers"];
  shell.readers = outer;
  // `{ exec 3>&1; } > >(…)` keeps it open too, so the command around this one is told.
  const staysOpen = shell.leavesOpen as boolean;
  if (readers) for (const reader of readers) reader(staysOpen);
  shell.leavesOpen = leavesOpen || staysOpen;
  return outcome;
}

export function runCommand(shell: Shell, command: Command): Outcome {
  shell.budget.spend(1);
  const { frame } = shell;
  const outer = frame.command;
  frame.command = command;
  const outcome = inEveryWorld(shell, command, runOnce);
  frame.command = outer;
  return outcome;
}
