// Lowers Python's expressions.
import type { Span } from "../../effects/types.js";
import { conditional } from "../interpreter/narrow.js";
import {
  assign,
  block,
  choice,
  constant,
  type Item,
  libraryCall,
  type Node,
  named,
  namesIn,
} from "../interpreter/tree.js";
import { placeOf, required, type Syntax, spanOf, splitAt } from "./parse.js";
import { quotingOf, unescaped } from "./strings.js";

/** What has been seen of the function or class being lowered. */
export interface Body {
  bound: Set<string>;
  globals: Set<string>;
  outer: Set<string>;
  yields: boolean;
}

const newBody = (): Body => ({ bound: new Set(), globals: new Set(), outer: new Set(), yields: false });
const inside = ({ children }: Syntax): Syntax[] => children.slice(1, -1);
const opensClause = ({ name }: Syntax): boolean => name === "for" || name === "if" || name === "async";

/** The variables of a comprehension's clauses. */
function loopNames(node: Node): string[] {
  if (node.type === "loop") return [...(node.each ? namesIn(node.each.target) : []), ...loopNames(node.body)];
  if (node.type === "choice") return node.options.flatMap(loopNames);
  return node.type === "block" && !node.names ? node.body.flatMap(loopNames) : [];
}

export class Expressions {
  protected body = newBody();

  constructor(private readonly code: string) {}

  protected textOf({ span }: Syntax): string {
    return this.code.slice(span[0], span[1]);
  }

  /** Python takes letters that look alike to be the same. */
  protected nameOf(node: Syntax | undefined): string {
    return this.textOf(required(node)).normalize("NFKC");
  }

  protected binding(target: Node): Node {
    for (const name of namesIn(target)) this.body.bound.add(name);
    return target;
  }

  /** Lowers a function's or class's body, and gives what it binds. */
  protected within(lower: () => Node): { body: Node; names: string[]; globals: string[]; yields: boolean } {
    const around = this.body;
    this.body = newBody();
    const body = lower();
    const { bound, globals, outer, yields } = this.body;
    this.body = around;
    return {
      body,
      names: [...bound].filter((name) => !globals.has(name) && !outer.has(name)),
      globals: [...globals],
      yields,
    };
  }

  protected functionOf(list: Syntax[], lower: () => Node, span: Span, isAsync = false): Node {
    const parameters = splitAt(list, ",").flatMap((group): Item[] => {
      const [first] = group;
      const spread = first?.name === "*" ? "list" : first?.name === "**" ? "table" : undefined;
      const variable = spread ? group[1] : first;
      if (variable?.name !== "VariableName") return spread ? [{ value: named("*", span), spread }] : [];
      const target = named(this.nameOf(variable), variable.span);
      if (spread) return [{ value: target, spread }];
      const hasDefault = placeOf(group, "AssignOp") >= 0;
      const value: Node = hasDefault ? { type: "default", target, value: this.expression(group.at(-1)), span } : target;
      return [{ value, key: constant(this.nameOf(variable), span) }];
    });
    const { body, names, globals, yields } = this.within(() => {
      for (const { value } of parameters) this.binding(value);
      return lower();
    });
    const whole: Node = yields
      ? { type: "jump", to: "function", value: { type: "collect", body, isLazy: true, span }, span }
      : body;
    return { type: "function", parameters, names, globals, body: whole, hasThis: false, isAsync, span };
  }

  private item(group: Syntax[]): Item {
    const [first, second] = group;
    if (first?.name === "*" || first?.name === "**")
      return { value: this.expression(second), spread: first.name === "*" ? "list" : "table" };
    if (second?.name === ":") return { key: this.expression(first), value: this.expression(group[2]) };
    if (second?.name !== "AssignOp") return { value: this.expression(first) };
    const value = this.expression(group[2]);
    if (this.textOf(second) === "=") return { key: constant(this.nameOf(first), second.span), value };
    return { value: assign(this.binding(this.expression(first)), value, spanOf(group)) };
  }

  protected items(nodes: Syntax[]): Item[] {
    return splitAt(nodes, ",").map((group) => this.item(group));
  }

  /** One expression, or a tuple without brackets. */
  protected sequence(nodes: Syntax[]): Node {
    if (nodes.length === 1) return this.expression(nodes[0]);
    return { type: "list", items: this.items(nodes), span: spanOf(nodes) };
  }

  private clauses(nodes: Syntax[], innermost: Node): Node {
    const [keyword, ...rest] = nodes[0]?.name === "async" ? nodes.slice(1) : nodes;
    if (!keyword) return innermost;
    const { span } = keyword;
    if (keyword.name === "if") return conditional(this.expression(rest[0]), this.clauses(rest.slice(1), innermost));
    const split = placeOf(rest, "in");
    const target = this.sequence(rest.slice(0, split));
    const each = { target, over: this.expression(rest[split + 1]) };
    return { type: "loop", each, body: this.clauses(rest.slice(split + 2), innermost), span };
  }

  private comprehension(nodes: Syntax[], span: Span, isLazy = false): Node {
    const start = nodes.findIndex(opensClause);
    const { key, value, spread } = this.item(nodes.slice(0, start));
    if (spread) return { type: "unsupported", span };
    const made: Node = key ? { type: "list", items: [{ value: key }, { value }], span } : value;
    const loops = this.clauses(nodes.slice(start), { type: "yield", value: made, span });
    if (loops.type !== "loop" || !loops.each) return { type: "unsupported", span };
    // All of its rounds share their variables. Only the first sequence is worked out outside of them.
    const over = named("(over)", span);
    const inner: Node = {
      type: "block",
      names: loopNames(loops),
      body: [{ ...loops, each: { ...loops.each, over } }],
      span,
    };
    const body = [assign(over, loops.each.over, span), { type: "collect" as const, body: inner, isLazy, span }];
    return { type: "block", names: ["(over)"], body, span };
  }

  protected argumentsOf(list: Syntax): Item[] {
    const nodes = inside(list);
    return nodes.some(opensClause) ? [{ value: this.comprehension(nodes, list.span) }] : this.items(nodes);
  }

  private replacement(node: Syntax): Node {
    const parts = node.children.filter(({ name }) => name !== "{" && name !== "}");
    const end = parts.findIndex(({ name }) => /^Format(?:SelfDoc|Conversion|Spec)$/.test(name));
    if (end < 0) return this.sequence(parts);
    const tail = parts.slice(end);
    const nested = tail.flatMap(({ children }) => children.filter(({ name }) => name === "FormatReplacement"));
    const format = tail
      .map((part) => this.textOf(part))
      .join("")
      .replace(/^(?:!s)?:?/, "");
    const given = [
      this.sequence(parts.slice(0, end)),
      constant(format, node.span),
      ...nested.map((part) => this.replacement(part)),
    ];
    return libraryCall("format", given, node.span);
  }

  private string(node: Syntax): Node {
    const { span } = node;
    const quoting = quotingOf(this.textOf(node));
    const plain = (start: number, end: number): Node => {
      const content = this.code.slice(start, end);
      return constant(unescaped(node.name === "String" ? content : content.replace(/([{}])\1/g, "$1"), quoting), span);
    };
    const parts: Node[] = [];
    let from = span[0] + quoting.opening;
    for (const child of node.children) {
      // Lezer takes the brace in `\{` for part of an escape, and Python does not.
      if (node.name !== "String" && child.name === "Escape" && this.textOf(child) === "\\{")
        throw new SyntaxError("an escaped brace");
      if (child.name !== "FormatReplacement") continue;
      parts.push(plain(from, child.span[0]), this.replacement(child));
      from = child.span[1];
    }
    if (node.name !== "String" && quoting.isRaw && /(?<!\\)(?:\\\\)*\\\{(?!\{)/.test(this.textOf(node)))
      throw new SyntaxError("an escaped brace");
    const last = plain(from, span[1] - quoting.closing);
    return parts.length === 0 ? last : { type: "template", parts: [...parts, last], span };
  }

  private member({ children, span }: Syntax): Node {
    const [first, second, third] = children;
    const object = this.expression(first);
    if (second?.name === ".")
      return { type: "member", object, key: constant(this.nameOf(third), span), indexed: false, span };
    const nodes = inside(required(second));
    const [only] = nodes;
    if (nodes.length > 1 || only?.name !== "Slice")
      return { type: "member", object, key: this.sequence(nodes), indexed: true, span };
    return libraryCall("(slice)", [object, ...this.bounds(only)], span);
  }

  private bounds({ children, span }: Syntax): Node[] {
    const bounds = [constant(null, span)];
    for (const child of children) {
      if (child.name === ":") bounds.push(constant(null, span));
      else bounds[bounds.length - 1] = this.expression(child);
    }
    return bounds;
  }

  private operation({ children, span }: Syntax): Node {
    const operator = this.textOf(required(children[1]));
    const right = this.expression(children.at(-1));
    const isOptional = operator === "and" || operator === "or";
    return {
      type: "operation",
      operator,
      left: this.expression(children[0]),
      right: isOptional ? choice([right], span) : right,
      span,
    };
  }

  protected yielding({ children, span }: Syntax): Node {
    this.body.yields = true;
    if (children.length === 0) return { type: "yield", value: constant(null, span), span };
    if (children[1]?.name !== "from") return { type: "yield", value: this.sequence(children.slice(1)), span };
    const target = named("(item)", span);
    return {
      type: "loop",
      each: { target, over: this.expression(children[2]), names: ["(item)"] },
      body: { type: "yield", value: target, span },
      span,
    };
  }

  protected expression(given: Syntax | undefined): Node {
    const node = required(given);
    const { children, span } = node;
    switch (node.name) {
      case "VariableName":
        return this.textOf(node) === "yield" ? this.yielding(node) : named(this.nameOf(node), span);
      case "Number": {
        const digits = this.textOf(node).replaceAll("_", "");
        return constant(/^(?:\d+|0[box].*)$/i.test(digits) ? Number(digits) : Number.NaN, span);
      }
      case "Boolean":
        return constant(this.textOf(node) === "True", span);
      case "None":
      case "Ellipsis":
        return constant(null, span);
      case "String":
      case "FormatString":
        return this.string(node);
      case "ContinuedString":
        return { type: "template", parts: children.map((child) => this.string(child)), span };
      case "MemberExpression":
        return this.member(node);
      case "Slice":
        return libraryCall("slice", this.bounds(node), span);
      case "CallExpression":
        return {
          type: "call",
          callee: this.expression(children[0]),
          items: this.argumentsOf(required(children[1])),
          span,
        };
      case "BinaryExpression":
        return this.operation(node);
      case "UnaryExpression": {
        const operator = this.textOf(required(children[0]));
        return { type: "operation", operator, left: constant(0, span), right: this.expression(children[1]), span };
      }
      case "AwaitExpression": {
        const awaited = this.expression(children[1]);
        return awaited.type === "call" ? { ...awaited, isAwaited: true } : awaited;
      }
      case "ConditionalExpression":
        return block(
          [this.expression(children[2]), choice([this.expression(children[0]), this.expression(children[4])], span)],
          span,
        );
      case "NamedExpression":
        return assign(this.binding(this.expression(children[0])), this.expression(children[2]), span);
      case "LambdaExpression": {
        const list = children.find(({ name }) => name === "ParamList")?.children ?? [];
        return this.functionOf(
          list,
          () => ({ type: "jump", to: "function", value: this.expression(children.at(-1)), span }),
          span,
        );
      }
      case "YieldExpression":
        return this.yielding(node);
      case "ParenthesizedExpression":
        return this.sequence(inside(node));
      case "TupleExpression":
      case "ArrayExpression":
        return { type: "list", items: this.items(inside(node)), span };
      case "SetExpression":
        return libraryCall("set", [{ type: "list", items: this.items(inside(node)), span }], span);
      case "DictionaryExpression":
        return { type: "table", items: this.items(inside(node)), span };
      case "ComprehensionExpression":
        return this.comprehension(inside(node), span, true);
      case "ArrayComprehensionExpression":
        return this.comprehension(inside(node), span);
      case "SetComprehensionExpression":
        return libraryCall("set", [this.comprehension(inside(node), span)], span);
      case "DictionaryComprehensionExpression":
        return libraryCall("dict", [this.comprehension(inside(node), span)], span);
      default:
        return { type: "unsupported", span };
    }
  }
}
