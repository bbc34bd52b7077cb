// Lowers JavaScript, as acorn parses it.
import type * as Acorn from "acorn";
import { UNKNOWN } from "../../effects/marks.js";
import type { Span } from "../../effects/types.js";
import { conditional } from "../interpreter/narrow.js";
import {
  assign,
  block,
  callOf,
  choice,
  constant,
  type Item,
  libraryCall,
  member,
  type Node,
  named,
  namesIn,
} from "../interpreter/tree.js";

/** The bundler's, not Node's. */
declare const require: (name: string) => unknown;

type Syntax = Acorn.AnyNode;

const OPTIONS: Acorn.Options = {
  ecmaVersion: "latest",
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowReturnOutsideFunction: true,
};
const LOGICAL: Record<string, string> = { "||": "or", "??": "or", "&&": "and" };

const spanOf = ({ start, end }: Syntax): Span => [start, end];

class Lowering {
  /** The `var` names of the function being lowered, and the other names of the block. */
  private hoisted = new Set<string>();
  private local = new Set<string>();

  program({ body, ...program }: Acorn.Program): Node {
    const lowered = this.statements(body, [program.start, program.end]);
    return { type: "block", body: [lowered], names: [...this.hoisted], span: lowered.span };
  }

  private scoped(span: Span, lower: () => Node[]): Node {
    const around = this.local;
    this.local = new Set();
    const body = lower();
    const names = [...this.local];
    this.local = around;
    return { type: "block", body, names, span };
  }

  private statements(nodes: readonly Syntax[], span: Span): Node {
    const isEarly = (node: Syntax): boolean =>
      /^(?:Function|Import)Declaration$/.test(
        (node.type === "ExportNamedDeclaration" && node.declaration?.type) || node.type,
      );
    return this.scoped(span, () =>
      [...nodes.filter(isEarly), ...nodes.filter((node) => !isEarly(node))].map((node) => this.lower(node)),
    );
  }

  private declared(target: Node, names = this.local): Node {
    for (const name of namesIn(target)) names.add(name);
    return target;
  }

  private optional(node: Syntax | null | undefined, span: Span): Node {
    return node ? this.lower(node) : constant(null, span);
  }

  private key({ key, computed }: { key: Syntax; computed: boolean }): Node {
    if (computed || (key.type !== "Identifier" && key.type !== "PrivateIdentifier")) return this.lower(key);
    return constant(key.type === "Identifier" ? key.name : `#${key.name}`, spanOf(key));
  }

  private items(nodes: readonly (Syntax | null)[], span: Span, spread: "list" | "table" = "list"): Item[] {
    return nodes.map((node) => {
      if (node?.type === "SpreadElement" || node?.type === "RestElement")
        return { value: this.lower(node.argument), spread };
      if (node?.type === "Property") return { key: this.key(node), value: this.accessor(node.kind, node.value) };
      return { value: this.optional(node, span) };
    });
  }

  private accessor(kind: string, value: Syntax): Node {
    const lowered = this.lower(value);
    return kind === "get" || kind === "set" ? libraryCall(`(${kind})`, [lowered], lowered.span) : lowered;
  }

  private function(node: Acorn.Function & Syntax): Node {
    const span = spanOf(node);
    const around = this.hoisted;
    this.hoisted = new Set();
    const parameters = this.items(node.params, span);
    const lowered = this.lower(node.body);
    const value: Node = node.generator ? { type: "collect", body: lowered, isLazy: true, span } : lowered;
    const body: Node = node.generator || node.expression ? { type: "jump", to: "function", value, span } : lowered;
    const names = [...this.hoisted, ...parameters.flatMap((parameter) => namesIn(parameter.value))];
    this.hoisted = around;
    return {
      type: "function",
      parameters,
      names,
      globals: [],
      body,
      hasThis: node.type !== "ArrowFunctionExpression",
      isAsync: node.async,
      span,
    };
  }

  /** A function or class that knows its own name. */
  private selfNamed({ id }: { id?: Acorn.Identifier | null }, value: Node): Node {
    const { span } = value;
    return id ? { type: "block", names: [id.name], body: [assign(named(id.name, span), value, span)], span } : value;
  }

  private class(node: Acorn.Class & Syntax): Node {
    const span = spanOf(node);
    const items = node.body.body.map((part): Item => {
      if (part.type === "StaticBlock")
        return { key: constant("(static)", span), value: { type: "unsupported", span: spanOf(part) } };
      if (part.type === "MethodDefinition")
        return {
          key: part.kind === "constructor" ? constant("(constructor)", span) : this.key(part),
          value: this.accessor(part.kind, part.value),
        };
      if (part.static) return { key: this.key(part), value: this.optional(part.value, span) };
      const target: Node = { type: "member", object: named("this", span), key: this.key(part), indexed: false, span };
      const body = assign(target, this.optional(part.value, span), span);
      return {
        key: constant(`(fields ${part.start})`, span),
        value: { type: "function", parameters: [], names: [], globals: [], body, hasThis: true, isAsync: false, span },
      };
    });
    return {
      type: "class",
      bases: node.superClass ? [this.lower(node.superClass)] : [],
      names: [],
      body: { type: "table", items, span },
      span,
    };
  }

  private import({ source, specifiers }: Acorn.ImportDeclaration, span: Span): Node {
    const module = libraryCall("require", [this.lower(source)], span);
    const steps = specifiers.map((specifier) => {
      const { imported } = specifier as Partial<Acorn.ImportSpecifier>;
      const name = imported?.type === "Identifier" ? imported.name : imported?.value;
      return assign(
        this.declared(this.lower(specifier.local)),
        name === undefined ? module : member(module, String(name), span),
        span,
      );
    });
    return block([module, ...steps], span);
  }

  private each({ left, right, body, type }: Acorn.ForInStatement | Acorn.ForOfStatement, span: Span): Node {
    const isDeclared = left.type === "VariableDeclaration";
    const target = this.optional(isDeclared ? left.declarations[0]?.id : left, span);
    if (isDeclared && left.kind === "var") this.declared(target, this.hoisted);
    const over = type === "ForInStatement" ? libraryCall("Object.keys", [this.lower(right)], span) : this.lower(right);
    return {
      type: "loop",
      each: { target, over, names: isDeclared && left.kind !== "var" ? namesIn(target) : [] },
      body: this.lower(body),
      span,
    };
  }

  private statement(node: Syntax, span: Span): Node {
    switch (node.type) {
      case "ExpressionStatement":
        return this.lower(node.expression);
      case "BlockStatement":
        return this.statements(node.body, span);
      case "EmptyStatement":
      case "DebuggerStatement":
        return block([], span);
      case "VariableDeclaration": {
        const steps = node.declarations.flatMap(({ id, init }) => {
          const target = this.declared(this.lower(id), node.kind === "var" ? this.hoisted : this.local);
          return init ? [assign(target, this.lower(init), span)] : [];
        });
        return block(steps, span);
      }
      case "FunctionDeclaration":
      case "ClassDeclaration": {
        const value = node.type === "ClassDeclaration" ? this.class(node) : this.function(node);
        return node.id ? assign(this.declared(this.lower(node.id)), value, span) : value;
      }
      case "ImportDeclaration":
        return this.import(node, span);
      case "ExportNamedDeclaration":
        return node.source
          ? libraryCall("require", [this.lower(node.source)], span)
          : block([this.optional(node.declaration, span), ...exportsOf(node, span)], span);
      case "ExportDefaultDeclaration": {
        const value = this.lower(node.declaration);
        const name = "id" in node.declaration ? node.declaration.id?.name : undefined;
        return name ? block([value, exported("default", named(name, span))], span) : exported("default", value);
      }
      case "IfStatement":
      case "ConditionalExpression":
        return conditional(
          this.lower(node.test),
          this.lower(node.consequent),
          node.alternate ? this.lower(node.alternate) : undefined,
        );
      case "SwitchStatement": {
        // A case may fall into the next, and `break` ends it as it ends a loop.
        const body = this.scoped(span, () =>
          node.cases.map(({ test, consequent }, at) => {
            const steps = block(
              consequent.map((step) => this.lower(step)),
              span,
            );
            const right = this.optional(test, span);
            const left = named("(case)", span);
            return test && isEnteredOnlyByTest(node.cases[at - 1])
              ? conditional({ type: "operation", operator: "===", left, right, span }, steps)
              : choice([block([right, steps], span)], span);
          }),
        );
        const over: Node = { type: "list", items: [{ value: this.lower(node.discriminant) }], span };
        return { type: "loop", each: { target: named("(case)", span), over, names: ["(case)"] }, body, span };
      }
      case "WhileStatement":
      case "DoWhileStatement": {
        const [test, body] = [this.lower(node.test), choice([this.lower(node.body)], span)];
        return { type: "loop", body: block(node.type === "WhileStatement" ? [test, body] : [body, test], span), span };
      }
      case "ForStatement":
        return this.scoped(span, () => {
          const steps = [
            this.optional(node.test, span),
            choice([this.lower(node.body)], span),
            choice([this.optional(node.update, span)], span),
          ];
          return [this.optional(node.init, span), { type: "loop", body: block(steps, span), span }];
        });
      case "ForInStatement":
      case "ForOfStatement":
        return this.each(node, span);
      case "LabeledStatement":
        return { type: "try", body: this.lower(node.body), span };
      case "BreakStatement":
      case "ContinueStatement":
        // A jump to a label may skip more than one loop, as leaving the function does.
        return { type: "jump", to: node.label ? "function" : "loop", span };
      case "ReturnStatement":
        return { type: "jump", to: "function", value: this.optional(node.argument, span), span };
      case "ThrowStatement":
        return libraryCall("(throw)", [this.lower(node.argument)], span);
      case "TryStatement": {
        const { handler } = node;
        const caught = this.scoped(span, () => [
          ...(handler?.param
            ? [assign(this.declared(this.lower(handler.param)), libraryCall("(caught)", [], span), span)]
            : []),
          this.optional(handler?.body, span),
        ]);
        return block(
          [
            { type: "try", body: this.lower(node.block), span },
            { type: "try", body: caught, span },
            this.optional(node.finalizer, span),
          ],
          span,
        );
      }
      default:
        return { type: "unsupported", span };
    }
  }

  private unary({ operator, argument }: Acorn.UnaryExpression, span: Span): Node {
    const operand = this.lower(argument);
    if (operator === "delete" && operand.type === "member")
      return libraryCall("(remove)", [operand.object, operand.key], span);
    if (operator === "void") return block([operand, constant(null, span)], span);
    if (operator === "typeof") return block([operand, constant(UNKNOWN, span)], span);
    return {
      type: "operation",
      operator: operator === "!" ? "not" : operator === "+" ? "unary" : operator,
      left: constant(0, span),
      right: operand,
      span,
    };
  }

  private lower(node: Syntax): Node {
    const span = spanOf(node);
    switch (node.type) {
      case "Identifier":
        return node.name === "undefined" ? constant(null, span) : named(node.name, span);
      case "ThisExpression":
        return named("this", span);
      case "Super":
        return named("super", span);
      case "MetaProperty":
        return { type: "library", name: `${node.meta.name}.${node.property.name}`, span };
      case "Literal":
        if (node.regex)
          return libraryCall("(pattern)", [constant(node.regex.pattern, span), constant(node.regex.flags, span)], span);
        return constant(node.bigint ? Number.NaN : (node.value as string | number | boolean | null), span);
      case "TemplateLiteral": {
        const parts = node.quasis.flatMap(({ value }, at) => [
          constant(value.cooked ?? UNKNOWN, span),
          ...node.expressions.slice(at, at + 1).map((part) => this.lower(part)),
        ]);
        return { type: "template", parts, span };
      }
      case "TaggedTemplateExpression": {
        const { tag, quasi } = node;
        const isRaw =
          tag.type === "MemberExpression" && tag.property.type === "Identifier" && tag.property.name === "raw";
        const items = quasi.quasis.map(({ value }) => ({
          value: constant(isRaw ? value.raw : (value.cooked ?? UNKNOWN), span),
        }));
        return callOf(
          this.lower(tag),
          [{ type: "list", items, span }, ...quasi.expressions.map((part) => this.lower(part))],
          span,
        );
      }
      case "ArrayExpression":
      case "ArrayPattern":
        return { type: "list", items: this.items(node.elements, span), span };
      case "ObjectExpression":
      case "ObjectPattern":
        return { type: "table", items: this.items(node.properties, span, "table"), span };
      case "AssignmentPattern":
        return { type: "default", target: this.lower(node.left), value: this.lower(node.right), span };
      case "MemberExpression":
        return {
          type: "member",
          object: this.lower(node.object),
          key: this.key({ key: node.property, computed: node.computed }),
          indexed: false,
          span,
        };
      case "ChainExpression":
        return choice([this.lower(node.expression)], span);
      case "CallExpression":
        return { type: "call", callee: this.lower(node.callee), items: this.items(node.arguments, span), span };
      case "NewExpression":
        return {
          type: "call",
          callee: { type: "library", name: "(new)", span },
          items: this.items([node.callee, ...node.arguments], span),
          span,
        };
      case "ImportExpression":
        return libraryCall("require", [this.lower(node.source), this.optional(node.options, span)], span);
      case "AwaitExpression": {
        const awaited = this.lower(node.argument);
        return awaited.type === "call" ? { ...awaited, isAwaited: true } : awaited;
      }
      case "YieldExpression": {
        const value = this.optional(node.argument, span);
        if (!node.delegate) return { type: "yield", value, span };
        const target = named("(item)", span);
        return {
          type: "loop",
          each: { target, over: value, names: ["(item)"] },
          body: { type: "yield", value: target, span },
          span,
        };
      }
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        return this.selfNamed(node, this.function(node));
      case "ClassExpression":
        return this.selfNamed(node, this.class(node));
      case "SequenceExpression":
        return block(
          node.expressions.map((part) => this.lower(part)),
          span,
        );
      case "UnaryExpression":
        return this.unary(node, span);
      case "UpdateExpression": {
        const target = this.lower(node.argument);
        const updated: Node = {
          type: "assign",
          operator: "-",
          target,
          value: constant(node.operator === "++" ? -1 : 1, span),
          span,
        };
        return node.prefix
          ? updated
          : {
              type: "operation",
              operator: "-",
              left: updated,
              right: constant(node.operator === "++" ? 1 : -1, span),
              span,
            };
      }
      case "BinaryExpression":
        // To TypeScript, `f<T>(x)` is a call.
        if (/^>+$/.test(node.operator) && node.left.type === "BinaryExpression" && node.left.operator === "<")
          return { type: "unsupported", span };
        if (
          node.operator === "<" &&
          node.right.type === "BinaryExpression" &&
          /^>+$/.test(node.right.operator) &&
          node.right.right.type !== "Literal"
        )
          return { type: "unsupported", span };
        return {
          type: "operation",
          operator: node.operator,
          left: this.lower(node.left),
          right: this.lower(node.right),
          span,
        };
      case "LogicalExpression":
        return {
          type: "operation",
          operator: LOGICAL[node.operator] as string,
          left: this.lower(node.left),
          right: choice([this.lower(node.right)], span),
          span,
        };
      case "AssignmentExpression": {
        const operator = node.operator.slice(0, -1);
        const [target, value] = [this.lower(node.left), this.lower(node.right)];
        if (operator === "") return assign(target, value, span);
        return {
          type: "assign",
          operator: LOGICAL[operator] ?? operator,
          target,
          value: operator in LOGICAL ? choice([value], span) : value,
          span,
        };
      }
      default:
        return this.statement(node, span);
    }
  }
}

const exported = (name: string, value: Node): Node =>
  libraryCall("(export)", [constant(name, value.span), value], value.span);

function exportsOf({ declaration, specifiers }: Acorn.ExportNamedDeclaration, span: Span): Node[] {
  const declared = declaration?.type === "VariableDeclaration" ? declaration.declarations : [declaration];
  const pairs = [
    ...declared.map((each) => [each?.id, each?.id]),
    ...specifiers.map((each) => [each.exported, each.local]),
  ];
  return pairs.flatMap(([outer, own]) =>
    own?.type === "Identifier"
      ? exported(outer?.type === "Identifier" ? outer.name : "default", named(own.name, span))
      : [],
  );
}

function isEnteredOnlyByTest(before: Acorn.SwitchCase | undefined): boolean {
  const last = before?.consequent.at(-1);
  const end = last?.type === "BlockStatement" ? last.body.at(-1) : last;
  return !before || end?.type === "BreakStatement" || end?.type === "ReturnStatement";
}

export function lowerJavaScript(code: string): Node {
  // Unlike an import, this spares the parser's set-up until there is JavaScript to read.
  const { parse } = require("acorn") as typeof Acorn;
  // In a script these start a comment, and in a module they do not.
  const onComment = (_: boolean, __: string, start: number): void => {
    if (/^[<-]/.test(code.charAt(start))) throw new SyntaxError("an HTML comment");
  };
  const parseAs = (sourceType: "script" | "module"): Acorn.Program =>
    parse(code, { ...OPTIONS, sourceType, onComment });
  let program: Acorn.Program;
  try {
    program = parseAs("script");
  } catch {
    program = parseAs("module");
  }
  return new Lowering().program(program);
}
