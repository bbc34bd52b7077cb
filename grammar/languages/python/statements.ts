// Lowers Python's statements.
import { conditional } from "../interpreter/narrow.js";
import { assign, block, callOf, choice, constant, libraryCall, member, type Node, named } from "../interpreter/tree.js";
import { Expressions } from "./expressions.js";
import { parsePython, placeOf, required, type Syntax, spanOf, splitAt } from "./parse.js";

/** Each `if`, `except` or `else` of a statement: its words, and its body. */
function clausesOf(children: readonly Syntax[]): { head: Syntax[]; body: Syntax }[] {
  const clauses = [];
  let head: Syntax[] = [];
  for (const child of children) {
    if (child.name === "Body") clauses.push({ head, body: child });
    head = child.name === "Body" ? [] : [...head, child].filter(({ name }) => name !== "async");
  }
  return clauses;
}

const descendants = (node: Syntax): Syntax[] => [node, ...node.children.flatMap(descendants)];

class Statements extends Expressions {
  suite({ children, span }: Syntax): Node {
    return block(
      children.filter(({ name }) => name !== ":" && name !== ";").map((child) => this.statement(child)),
      span,
    );
  }

  /** Assigning to a slice changes a list at places that are not worked out. */
  private target(nodes: Syntax[]): Node {
    const target = this.sequence(nodes);
    if (target.type !== "call" || !target.items[0]) return this.binding(target);
    const key = libraryCall(
      "slice",
      target.items.slice(1).map(({ value }) => value),
      target.span,
    );
    return { type: "member", object: target.items[0].value, key, indexed: true, span: target.span };
  }

  private assignment({ children, span }: Syntax): Node {
    const annotation = children.find(({ name }) => name === "TypeDef");
    const groups = splitAt(
      children.filter((child) => child !== annotation),
      "AssignOp",
    );
    const notes = annotation ? [this.expression(annotation.children.at(-1))] : [];
    if (groups.length === 1) return block(notes, span);
    let value = this.sequence(groups.pop() ?? []);
    for (const group of groups) {
      const isSlice = group.length === 1 && group[0]?.children[1]?.children[1]?.name === "Slice";
      value = assign(this.target(group), isSlice ? libraryCall("(item)", [value], span) : value, span);
    }
    return notes.length > 0 ? block([value, ...notes], span) : value;
  }

  private imports({ children, span }: Syntax): Node {
    const split = placeOf(children, "import");
    const dotted = (nodes: Syntax[]): string => nodes.map((node) => this.nameOf(node)).join("");
    const load = (name: string): Node => libraryCall("(import)", [constant(name, span)], span);
    const from = dotted(children.slice(1, Math.max(1, split)));
    const groups = splitAt(
      children.slice(split + 1).filter(({ name }) => name !== "(" && name !== ")"),
      ",",
    );
    const steps = groups.map((group): Node => {
      const alias = placeOf(group, "as");
      const name = dotted(alias < 0 ? group : group.slice(0, alias));
      if (name === "*") return libraryCall("(import all)", [load(from)], span);
      const [top = name] = name.split(".");
      const target = this.binding(named(alias < 0 ? top : this.nameOf(group.at(-1)), span));
      if (split > 0)
        return assign(target, libraryCall("(import from)", [constant(from, span), constant(name, span)], span), span);
      return assign(target, alias < 0 && top !== name ? block([load(name), load(top)], span) : load(name), span);
    });
    return block(steps, span);
  }

  private definition(node: Syntax, decorators: Syntax[] = []): Node {
    const { children, span } = node;
    const target = this.binding(named(this.nameOf(children.find(({ name }) => name === "VariableName")), span));
    const list = children.find(({ name }) => name === "ParamList" || name === "ArgList");
    const lower = (): Node => this.suite(required(children.at(-1)));
    // Annotations are expressions too.
    const notes = [...children, ...(list?.children ?? [])].filter(({ name }) => name === "TypeDef");
    let value: Node;
    if (node.name === "FunctionDefinition")
      value = this.functionOf(list?.children.slice(1, -1) ?? [], lower, span, children[0]?.name === "async");
    else {
      const { body, names, globals } = this.within(lower);
      const bases = (list ? this.argumentsOf(list) : []).map((item) => item.value);
      value = globals.length > 0 ? { type: "unsupported", span } : { type: "class", bases, names, body, span };
    }
    for (const decorator of decorators.toReversed()) value = callOf(this.decorator(decorator), [value], decorator.span);
    return block([...notes.map((note) => this.expression(note.children.at(-1))), assign(target, value, span)], span);
  }

  private decorator({ children, span }: Syntax): Node {
    const [first, ...others] = children.filter(({ name }) => name === "VariableName");
    const callee = others.reduce((object, part) => member(object, this.nameOf(part), span), this.expression(first));
    const list = children.find(({ name }) => name === "ArgList");
    return list ? { type: "call", callee, items: this.argumentsOf(list), span } : callee;
  }

  /** Each `elif` and `else` is the other branch of the clause before it. */
  private ifStatement({ children, span }: Syntax): Node {
    const clauses = clausesOf(children).map(({ head: [, ...test], body }) => ({
      test: test.length > 0 ? this.sequence(test) : undefined,
      branch: this.suite(body),
    }));
    const nested = clauses.reduceRight<Node | undefined>(
      (otherwise, { test, branch }) => (test ? conditional(test, branch, otherwise) : branch),
      undefined,
    );
    return nested ?? block([], span);
  }

  private compound(node: Syntax): Node {
    const { name, children, span } = node;
    if (name === "IfStatement") return this.ifStatement(node);
    const steps = clausesOf(children).map(({ head, body }): Node => {
      const [keyword, ...rest] = head;
      const alias = placeOf(rest, "as");
      switch (keyword?.name) {
        case "for": {
          const split = placeOf(rest, "in");
          const each = { target: this.target(rest.slice(0, split)), over: this.sequence(rest.slice(split + 1)) };
          return { type: "loop", each, body: this.suite(body), span };
        }
        case "while":
          return { type: "loop", body: block([this.sequence(rest), choice([this.suite(body)], span)], span), span };
        case "try":
          return { type: "try", body: this.suite(body), span };
        case "except": {
          const kinds = (alias < 0 ? rest : rest.slice(0, alias)).filter((part) => part.name !== "*");
          const caught =
            alias < 0 ? [] : [assign(this.target(rest.slice(-1)), libraryCall("(caught)", [], span), span)];
          return {
            type: "try",
            body: block([...(kinds.length > 0 ? [this.sequence(kinds)] : []), ...caught, this.suite(body)], span),
            span,
          };
        }
        case "with":
          return this.withStatement(rest, body);
        case "finally":
          return this.suite(body);
        default:
          return block([...(rest.length > 0 ? [this.sequence(rest)] : []), choice([this.suite(body)], span)], span);
      }
    });
    return block(steps, span);
  }

  private withStatement(head: Syntax[], body: Syntax): Node {
    const groups = splitAt(
      head.filter(({ name }) => name !== "(" && name !== ")"),
      ",",
    );
    const span = spanOf(head);
    const steps = groups.map(([manager, , variable]) => {
      const entered = libraryCall("(enter)", [this.expression(manager)], span);
      return variable ? assign(this.target([variable]), entered, span) : entered;
    });
    // Most managers let an error pass. One that swallows it ends the body early.
    const mayStop = groups.some(
      ([manager]) => !/^(?:[\w.]*\.)?(?:open|Temporary\w+|NamedTemporaryFile)\(/.test(this.textOf(required(manager))),
    );
    return block([...steps, mayStop ? { type: "try", body: this.suite(body), span } : this.suite(body)], span);
  }

  private match({ children, span }: Syntax): Node {
    const subject = libraryCall("(parts)", [this.sequence(children.slice(1, -1))], span);
    const cases = (children.at(-1)?.children ?? [])
      .filter(({ name }) => name === "MatchClause")
      .map((clause) => {
        const patterns = clause.children.filter(({ name }) => name.endsWith("Pattern")).flatMap(descendants);
        const captures = patterns.filter(({ name }) => name === "CapturePattern" || name === "AsPattern");
        const guards = clause.children
          .filter(({ name }) => name === "Guard")
          .map((guard) => this.expression(guard.children[1]));
        const bound = captures.map((capture) =>
          assign(this.target(capture.children.slice(-1)), named("(subject)", span), span),
        );
        return block([...bound, ...guards, choice([this.suite(required(clause.children.at(-1)))], span)], span);
      });
    return {
      type: "block",
      names: ["(subject)"],
      body: [assign(named("(subject)", span), subject, span), choice(cases, span)],
      span,
    };
  }

  private removal(target: Node): Node {
    const { span } = target;
    if (target.type === "list")
      return block(
        target.items.map(({ value }) => this.removal(value)),
        span,
      );
    if (target.type === "member") return libraryCall("(remove)", [target.object, target.key], span);
    // The name may be the library's again.
    return target.type === "name"
      ? assign(target, libraryCall("(forget)", [target, constant(target.name, span)], span), span)
      : target;
  }

  private statement(node: Syntax): Node {
    const { children, span } = node;
    const rest = children.slice(1);
    switch (node.name) {
      case "StatementGroup":
        return this.suite(node);
      case "ExpressionStatement":
        return this.sequence(children);
      case "AssignStatement":
        return this.assignment(node);
      case "UpdateStatement": {
        const split = placeOf(children, "UpdateOp");
        const operator = this.textOf(required(children[split])).slice(0, -1);
        return {
          type: "assign",
          operator,
          target: this.target(children.slice(0, split)),
          value: this.sequence(children.slice(split + 1)),
          span,
        };
      }
      case "DeleteStatement":
        return block(
          splitAt(rest, ",").map((group) => this.removal(this.target(group))),
          span,
        );
      case "PassStatement":
        return block([], span);
      case "BreakStatement":
      case "ContinueStatement":
        return { type: "jump", to: "loop", span };
      case "ReturnStatement":
        return {
          type: "jump",
          to: "function",
          value: rest.length > 0 ? this.sequence(rest) : constant(null, span),
          span,
        };
      case "YieldStatement":
        return this.yielding(node);
      case "RaiseStatement":
        return libraryCall(
          "(raise)",
          rest.filter(({ name }) => name !== "from").map((part) => this.expression(part)),
          span,
        );
      case "AssertStatement":
        return choice([this.sequence(rest)], span);
      case "ImportStatement":
        return this.imports(node);
      case "ScopeStatement":
        for (const [name] of splitAt(rest, ","))
          (children[0]?.name === "global" ? this.body.globals : this.body.outer).add(this.nameOf(name));
        return block([], span);
      case "FunctionDefinition":
      case "ClassDefinition":
        return this.definition(node);
      case "DecoratedStatement":
        return this.definition(required(children.at(-1)), children.slice(0, -1));
      case "IfStatement":
      case "ForStatement":
      case "WhileStatement":
      case "TryStatement":
      case "WithStatement":
        return this.compound(node);
      case "MatchStatement":
        return this.match(node);
      default:
        return { type: "unsupported", span };
    }
  }
}

export const lowerPython = (code: string): Node => new Statements(code).suite(parsePython(code));
