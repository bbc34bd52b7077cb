// In a script, only the parts that its arguments can reach count. In the command itself, every branch does.
import type { Case, Conditional, Located, Word } from "../../syntax/tree.js";
import { expandPattern } from "../expand/word.js";
import { isExact } from "../marks.js";
import { matchesPattern } from "../pattern.js";
import { decided, type Truth, truthOf } from "../record/tests.js";
import type { Arg, Outcome, Shell } from "../state/shell.js";

/** Notes whether anything reaches this part of a script. Always false outside one. */
export function isSkipped({ frame, store }: Shell, node: Located): boolean {
  const reached = frame.origin.piece?.shell?.reached;
  if (!reached) return false;
  if (!reached.get(node)) reached.set(node, !store.unreachable);
  return store.unreachable;
}

/** A pattern that is more than text and variables is not expanded twice, since that may change the shell. */
function fits(shell: Shell, pattern: Word, text: string): Truth {
  const isPlain = (parts: Word["parts"]): boolean =>
    parts.every((part) =>
      part.type === "double-quoted" ? isPlain(part.parts) : /^(?:literal|quoted)$/.test(part.type),
    );
  if (!isExact(text) || !isPlain(pattern.parts) || shell.frame.dialect === "zsh") return undefined;
  return matchesPattern(expandPattern(shell, pattern), text);
}

/** For each item of a `case`, whether one of the subject's values may lead to it. The last entry is for none of them. */
export function itemsReached(shell: Shell, { items }: Case, subjects: readonly string[]): boolean[] | undefined {
  if (!shell.frame.origin.piece) return undefined;
  let left = subjects;
  let fallsIn = false;
  const reached = items.map(({ patterns, terminator }) => {
    const truths = left.map((text) => patterns.map((pattern) => fits(shell, pattern, text)));
    const isReached = fallsIn || truths.flat().some((truth) => truth !== false);
    if (terminator !== ";;&") left = left.filter((_, at) => !truths[at]?.includes(true));
    fallsIn = isReached && terminator !== ";;";
    return isReached;
  });
  return [...reached, left.length > 0];
}

function truthInBrackets(shell: Shell, { operator, operands }: Conditional["tests"][number], argv: Arg[]): Truth {
  const [first = "", second = ""] = argv.map(({ text }) => text);
  const pattern = operands[1];
  if (!pattern) return truthOf([operator, first]);
  if (!/^[=!]?=$/.test(operator)) return truthOf([first, operator, second]);
  const truth = /^[^*?[(\\]*$/.test(second) ? truthOf([first, "=", second]) : fits(shell, pattern, first);
  return truth === undefined ? undefined : truth === (operator !== "!=");
}

const all = (truths: Truth[]): Truth =>
  truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

/** `values` are each test's operands. The tree keeps no `!`, `&&` or `||`, so those are read from between the tests. */
export function conditionalOutcome(shell: Shell, node: Conditional, values: Arg[][]): Outcome {
  const { text, piece } = shell.frame.origin;
  if (!piece) return undefined;
  const alternatives: Truth[][] = [[]];
  let from = node.start;
  for (const [at, test] of node.tests.entries()) {
    const before = text.slice(from, test.operands[0]?.start);
    if (/[()#]/.test(before)) return undefined;
    if (before.includes("||")) alternatives.push([]);
    const truth = truthInBrackets(shell, test, values[at] ?? []);
    alternatives.at(-1)?.push(before.split("!").length % 2 === 0 ? not(truth) : truth);
    from = test.operands.at(-1)?.end ?? from;
  }
  return decided(shell, not(all(alternatives.map((each) => not(all(each))))));
}
