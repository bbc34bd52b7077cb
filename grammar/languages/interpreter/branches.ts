// In a file, only the branches that its arguments can reach count.
import { isExact } from "../../effects/marks.js";
import type { Run } from "./run.js";
import type { Node } from "./tree.js";
import { optionsOf, type Value } from "./values.js";
import type { Scope } from "./variables.js";

/** A literal with a prefix or an escape may be bytes, which equal no text. */
const plainText = (node: Node): string | undefined =>
  node.type === "constant" && typeof node.value === "string" && node.span[1] - node.span[0] === node.value.length + 2
    ? node.value
    : undefined;

/** `__name__ == "__main__"`, or `require.main === module`. */
const asksIfMain = (left: Node, right: Node): boolean =>
  (left.type === "name" && left.name === "__name__" && plainText(right) === "__main__") ||
  (left.type === "member" && left.object.type === "name" && left.object.name === "require" && right.type === "name");

function equalsArgument(run: Run, value: Value, literal: string | undefined): boolean | undefined {
  const options = optionsOf(value);
  const texts = options.flatMap((one) => (one.kind === "text" && !one.isPath && isExact(one.text) ? one.text : []));
  const isArgument = (text: string): boolean => run.recorder.launch.operands.some((word) => word.text === text);
  if (literal === undefined || texts.length < options.length || !texts.some(isArgument)) return undefined;
  return !texts.includes(literal) ? false : texts.length === 1 ? true : undefined;
}

/** Follows the test of an `if`. Undefined where it may go either way. */
export function truthOf(run: Run, test: Node, scope: Scope): boolean | undefined {
  const { interpreter, recorder } = run;
  if (test.type !== "operation" || !/^[=!]==?$/.test(test.operator) || recorder.file === undefined)
    return void interpreter.evaluate(run, test, scope);
  const { left, right, operator } = test;
  const value = interpreter.evaluate(run, left, scope);
  interpreter.evaluate(run, right, scope);
  const isImported = recorder.importer !== undefined;
  const isEqual = isImported && asksIfMain(left, right) ? false : equalsArgument(run, value, plainText(right));
  return isEqual === undefined ? undefined : isEqual === operator.startsWith("=");
}
