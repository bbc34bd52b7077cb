// The small tree that each language is lowered to. Statements and expressions are alike: each gives a value.
import type { Span } from "../../effects/types.js";

export type Node = Shape & { span: Span };

export type Shape =
  | { type: "constant"; value: string | number | boolean | null }
  /** The parts as text, one after another. */
  | { type: "template"; parts: Node[] }
  | { type: "name"; name: string }
  /** An entry of the language's library, whatever the code has named alike. */
  | { type: "library"; name: string }
  /** `a.b`, or if `indexed`, Python's `a[b]`. */
  | { type: "member"; object: Node; key: Node; indexed: boolean }
  | { type: "call"; callee: Node; items: Item[]; isAwaited?: boolean }
  | { type: "list"; items: Item[] }
  | { type: "table"; items: Item[] }
  | { type: "operation"; operator: string; left: Node; right: Node }
  /** Any one of the options, or none. With a `test`, they are the branches of an `if`. */
  | { type: "choice"; options: Node[]; test?: Node }
  | { type: "assign"; target: Node; value: Node; operator?: string }
  /** Only as a target: what it takes if it is given nothing. */
  | { type: "default"; target: Node; value: Node }
  | FunctionShape
  | { type: "class"; bases: Node[]; names: string[]; body: Node }
  /** Gives the last value. `names` are local to it. */
  | { type: "block"; body: Node[]; names?: string[] }
  /** Once for each item of `over`, or without that, any number of times. */
  | { type: "loop"; body: Node; each?: { target: Node; over: Node; names?: string[] } }
  | { type: "jump"; to: "function" | "loop"; value?: Node }
  /** The list of what its body yields. */
  | { type: "collect"; body: Node; isLazy: boolean }
  | { type: "yield"; value: Node }
  /** Any step of the body may be its last. */
  | { type: "try"; body: Node }
  /** From here on, the name's text is known to have one of the endings. */
  | { type: "narrow"; name: string; endings: string[] }
  | { type: "unsupported" };

export interface FunctionShape {
  type: "function";
  parameters: Item[];
  /** Its local names, and those that Python's `global` takes from the top. */
  names: string[];
  globals: string[];
  body: Node;
  /** A JavaScript function that is no arrow has a `this` of its own. */
  hasThis: boolean;
  isAsync: boolean;
}

/** An argument, a parameter, or a part of a list, a table or a pattern. */
export interface Item {
  value: Node;
  key?: Node;
  spread?: "list" | "table";
}

export const constant = (value: string | number | boolean | null, span: Span): Node => ({
  type: "constant",
  value,
  span,
});

export const named = (name: string, span: Span): Node => ({ type: "name", name, span });
export const block = (body: Node[], span: Span): Node => ({ type: "block", body, span });
export const choice = (options: Node[], span: Span): Node => ({ type: "choice", options, span });
export const assign = (target: Node, value: Node, span: Span): Node => ({ type: "assign", target, value, span });

export const member = (object: Node, name: string, span: Span): Node => ({
  type: "member",
  object,
  key: constant(name, span),
  indexed: false,
  span,
});

export const callOf = (callee: Node, values: Node[], span: Span): Node => ({
  type: "call",
  callee,
  items: values.map((value) => ({ value })),
  span,
});

export const libraryCall = (name: string, values: Node[], span: Span): Node =>
  callOf({ type: "library", name, span }, values, span);

/** The names that a target binds. */
export function namesIn(target: Node): string[] {
  if (target.type === "name") return [target.name];
  if (target.type === "default") return namesIn(target.target);
  return target.type === "list" || target.type === "table" ? target.items.flatMap(({ value }) => namesIn(value)) : [];
}
