// A listing gives any name. A test such as `name.endswith(".tmp")` says which of them the code goes on with.
import { isExact, STAR } from "../../effects/marks.js";
import type { Run } from "./run.js";
import type { Node } from "./tree.js";
import { either, type Value } from "./values.js";
import type { Scope } from "./variables.js";

export interface Ending {
  name: string;
  /** The name's text ends in one of these. */
  endings: string[];
}

/** What follows from a test's being true, or if not `holds`, from its being false. */
export function endingIn(test: Node, holds = true): Ending | undefined {
  if (test.type === "choice") return test.options.length === 1 ? endingIn(test.options[0] as Node, holds) : undefined;
  if (test.type === "operation") {
    // Python's parser may bind `not` too loosely, so only a call is taken from under it.
    if (test.operator === "not") return test.right.type === "call" ? endingIn(test.right, !holds) : undefined;
    // Only the last part of `a and b`: a later one might change the name.
    return test.operator === "and" && holds ? endingIn(test.right) : undefined;
  }
  if (!holds || test.type !== "call" || test.callee.type !== "member" || test.items.length !== 1) return undefined;
  const { object, key } = test.callee;
  const given = test.items[0]?.spread ? undefined : test.items[0]?.value;
  if (!given || object.type !== "name" || key.type !== "constant" || !/^ends[wW]ith$/.test(String(key.value)))
    return undefined;
  const parts = given.type === "list" && key.value === "endswith" ? given.items : [{ value: given }];
  const endings = parts.map(({ value, spread }) =>
    !spread && value.type === "constant" && typeof value.value === "string" ? value.value : "/",
  );
  return endings.length > 0 && endings.every((ending) => isExact(ending) && !ending.includes("/"))
    ? { name: object.name, endings }
    : undefined;
}

export const withEndings = (run: Run, value: Value, endings: readonly string[]): Value =>
  run.each(value, (one) =>
    one.kind === "text" && (one.text === STAR || one.text.endsWith(`/${STAR}`))
      ? either(endings.map((ending) => ({ ...one, text: one.text + ending })))
      : one,
  );

export function narrow(run: Run, { name, endings }: Ending, scope: Scope): void {
  const variable = scope.find(name);
  const value = variable && run.state.get(variable);
  if (!variable || !value || variable.isShared) return;
  const narrowed = withEndings(run, value, endings);
  if (narrowed !== value) run.state.set(variable, narrowed);
}

/** The tree of `if`. Where a branch only jumps, what follows it knows that its test failed. */
export function conditional(test: Node, then: Node, otherwise?: Node): Node {
  const { span } = test;
  const knowing = (ending: Ending | undefined): Node[] => (ending ? [{ type: "narrow", ...ending, span }] : []);
  const last = then.type === "block" && then.body.length === 1 ? then.body[0] : then;
  const options: Node[] = [
    { type: "block", body: [...knowing(endingIn(test)), then], span },
    ...(otherwise ? [otherwise] : []),
  ];
  const after = last?.type === "jump" && !last.value && !otherwise ? knowing(endingIn(test, false)) : [];
  return { type: "block", body: [{ type: "choice", options, test, span }, ...after], span };
}
