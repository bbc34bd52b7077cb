// Follows the tree without running it.
import type { Span } from "../../effects/types.js";
import { truthOf } from "./branches.js";
import { callMethod, callValue, defineClass } from "./calls.js";
import { forEachItem } from "./lists.js";
import { followImplicit, fromLibrary, memberOf, setMember } from "./members.js";
import { narrow } from "./narrow.js";
import { append, extend, itemAt, keyText, sequenceOf, setField, update } from "./objects.js";
import { operate } from "./operators.js";
import { entryOf } from "./pure.js";
import { type Arguments, Call, type Interpreter, type Run } from "./run.js";
import { concatenate } from "./texts.js";
import type { Item, Node } from "./tree.js";
import {
  covers,
  either,
  FALSE,
  join,
  type List,
  list,
  NOTHING,
  number,
  optionsOf,
  present,
  type Table,
  TRUE,
  table,
  text,
  unknown,
  type Value,
} from "./values.js";
import { Scope } from "./variables.js";

type Of<Type extends Node["type"]> = Extract<Node, { type: Type }>;

const NO_ARGUMENTS: Arguments = { positional: [] };
const at = (run: Run, span: Span, given = NO_ARGUMENTS): Call => new Call(run, given, run.holder ?? span);

function lookUp(run: Run, { name, span }: Of<"name">, scope: Scope): Value {
  const variable = scope.find(name) ?? run.global(name);
  const value = run.state.get(variable);
  const isBuiltIn = value === undefined ? variable.madeAt === 0 : value.kind === "library" && value.name === name;
  if (!isBuiltIn) return value ?? NOTHING;
  const call = at(run, span);
  const starred = run.starred.map((module) => memberOf(call, module, text(name)));
  const brought = starred.filter(
    (one) => one.kind !== "library" || (value ? run.dialect.library.has(one.name) : entryOf(run, one.name)),
  );
  if (value) return either([fromLibrary(call, name), ...brought.filter(({ kind }) => kind === "library")]);
  if (brought.length > 0) return either(brought);
  return run.isEarly ? NOTHING : fromLibrary(call, name);
}

function listOf(run: Run, items: readonly Item[], scope: Scope): List {
  const made = list([]);
  for (const { value, key, spread } of items) {
    if (key || spread === "table") continue;
    const result = evaluate(run, value, scope);
    if (spread) extend(run, made, result, true);
    else append(run, made, result, true);
  }
  return made;
}

function tableOf(run: Run, items: readonly Item[], scope: Scope): Table {
  const made = table();
  for (const { value, key, spread } of items) {
    if (spread === "table") update(run, made, evaluate(run, value, scope), true);
    else if (key) setField(run, made, evaluate(run, key, scope), evaluate(run, value, scope), true);
  }
  return made;
}

function argumentsOf(run: Run, items: readonly Item[], scope: Scope): Arguments {
  const { items: positional, rest: more } = listOf(run, items, scope);
  if (!items.some(({ key, spread }) => key || spread === "table")) return { positional, more };
  const { fields, rest } = tableOf(run, items, scope);
  return { positional, more, named: fields, moreNamed: rest?.value };
}

function evaluateCall(run: Run, { callee, items, span, isAwaited }: Of<"call">, scope: Scope): Value {
  const object = evaluate(run, callee.type === "member" ? callee.object : callee, scope);
  const key = callee.type === "member" ? evaluate(run, callee.key, scope) : NOTHING;
  const call = at(run, span, argumentsOf(run, items, scope));
  const work = (): Value =>
    callee.type === "member" ? callMethod(call, object, key, callee.indexed) : call.invoke(object, call.given);
  const { asyncCalls } = run;
  const result = work();
  // The rest of an async function runs after whatever comes next.
  if (run.asyncCalls > asyncCalls && (!isAwaited || callee.type === "member")) run.later(call.span, work, false);
  run.asyncCalls = asyncCalls;
  return result;
}

function bind(run: Run, target: Node, value: Value, scope: Scope): void {
  const call = at(run, target.span);
  run.state.spend(1);
  if (target.type === "name") run.state.set(scope.find(target.name) ?? run.global(target.name), value);
  else if (target.type === "member")
    setMember(call, evaluate(run, target.object, scope), evaluate(run, target.key, scope), value, target.indexed);
  else if (target.type === "default") {
    const fallback = run.state.perhaps(() => evaluate(run, target.value, scope));
    bind(run, target.target, either([value === NOTHING ? undefined : present(value), fallback]), scope);
  } else if (target.type === "table") {
    for (const { key, value: part } of target.items)
      bind(run, part, key ? memberOf(call, value, evaluate(run, key, scope)) : value, scope);
  } else if (target.type === "list") {
    const sequences = optionsOf(present(value)).map((one) => sequenceOf(run, one));
    const star = target.items.findIndex(({ spread }) => spread);
    const after = target.items.length - star - 1;
    const parts = target.items.map(({ spread }, index) => {
      const place = star >= 0 && index > star ? index - target.items.length : index;
      const partOf = (from: List): Value =>
        spread
          ? list(from.items.slice(index, from.rest ? undefined : from.items.length - after), from.rest)
          : itemAt(run, from, place);
      return either(sequences.map(partOf));
    });
    target.items.forEach((item, index) => void bind(run, item.value, parts[index] as Value, scope));
  } else call.doubt();
}

function evaluateAssign(run: Run, { target, value, operator, span }: Of<"assign">, scope: Scope): Value {
  const old = operator ? evaluate(run, target, scope) : undefined;
  const given = evaluate(run, value, scope);
  const result = old && operator ? operate(at(run, span), operator, old, given, true) : given;
  bind(run, target, result, scope);
  return result;
}

function evaluateLoop(run: Run, { body, each, span }: Of<"loop">, scope: Scope): void {
  const { frame, state } = run;
  const over = each && evaluate(run, each.over, scope);
  const { breaks } = frame;
  const step = (item?: Value): void => {
    const inner = each?.names ? new Scope(scope, each.names) : scope;
    if (each && item) bind(run, each.target, item, inner);
    state.region(() => evaluate(run, body, inner));
  };
  state.region(
    () => (over ? forEachItem(at(run, span), over, step) : run.repeat(run.holder ?? span, step)),
    () => frame.breaks - breaks,
  );
  frame.breaks = breaks;
}

function collect(run: Run, { body, isLazy, span }: Of<"collect">, scope: Scope): Value {
  const work = (): List => {
    const { frame } = run;
    const { yielded } = frame;
    const made = list([]);
    frame.yielded = (value) => append(run, made, value);
    evaluate(run, body, scope);
    frame.yielded = yielded;
    return made;
  };
  if (!isLazy) return work();
  let first: List | undefined;
  const place = run.holder ?? span;
  return run.later(
    place,
    () => {
      const made = work();
      // Its items were taken to be those of the first run, but they are made only when they are asked for.
      if (first && !covers(list([], either([...first.items, first.rest])), made)) run.doubt(place);
      first ??= made;
      return made;
    },
    false,
  );
}

function evaluateClass(run: Run, { bases, names, body, span }: Of<"class">, scope: Scope): Value {
  const parents = bases.map((base) => evaluate(run, base, scope));
  const inner = new Scope(scope, names, true);
  const outer = names.map((name) => run.state.get(scope.find(name) ?? run.global(name)));
  [...inner.variables.values()].forEach((variable, index) => {
    const value = outer[index];
    if (value) run.state.preset(variable, value);
  });
  const members = evaluate(run, body, inner);
  const fields = [...inner.variables].map(([name, variable]): [string, Value] => [
    name,
    run.state.get(variable) ?? NOTHING,
  ]);
  if (!run.isPython && members.kind === "table" && members.rest) run.doubt(run.holder ?? span);
  return defineClass(at(run, span), !run.isPython && members.kind === "table" ? members.fields : fields, parents);
}

function closureOf(run: Run, node: Of<"function">, scope: Scope): Value {
  const defaults = new Map<Node, Value>();
  for (const { value } of run.isPython ? node.parameters : [])
    if (value.type === "default") defaults.set(value, evaluate(run, value.value, scope));
  const home = scope.isClass ? (scope.parent as Scope) : scope;
  return { kind: "function", node, scope: home, defaults, self: undefined, owner: undefined, binding: "method" };
}

function evaluateTable(run: Run, { items, span }: Of<"table">, scope: Scope): Value {
  const made = tableOf(run, items, scope);
  if (run.isPython || scope.isClass) return made;
  if (made.fields.has("__proto__")) run.doubt(run.holder ?? span);
  for (const { key, value } of items) {
    const name = key?.type === "constant" ? keyText(run, text(String(key.value))) : undefined;
    const member = name === undefined ? made.rest?.value : made.fields.get(name);
    const isImplicit = name === undefined ? value.type === "function" : run.dialect.implicitMembers.test(name);
    const isGetter = member?.kind === "function" && member.binding === "getter";
    if (member && (isImplicit || isGetter)) followImplicit(at(run, span), made, member);
  }
  return made;
}

function evaluate(run: Run, node: Node, scope: Scope): Value {
  const { state } = run;
  state.spend(1);
  switch (node.type) {
    case "constant":
      if (typeof node.value === "string") return text(node.value);
      if (typeof node.value === "number") return number(node.value);
      return node.value === null ? NOTHING : node.value ? TRUE : FALSE;
    case "template":
      return concatenate(
        at(run, node.span),
        node.parts.map((part) => evaluate(run, part, scope)),
      );
    case "name":
      return lookUp(run, node, scope);
    case "library":
      return fromLibrary(at(run, node.span), node.name);
    case "member":
      return memberOf(
        at(run, node.span),
        evaluate(run, node.object, scope),
        evaluate(run, node.key, scope),
        node.indexed,
      );
    case "call":
      return evaluateCall(run, node, scope);
    case "list":
      return listOf(run, node.items, scope);
    case "table":
      return evaluateTable(run, node, scope);
    case "operation":
      return operate(
        at(run, node.span),
        node.operator,
        evaluate(run, node.left, scope),
        evaluate(run, node.right, scope),
      );
    case "choice": {
      const truth = node.test && truthOf(run, node.test, scope);
      if (node.test) run.pending.catchUp();
      const options = truth === undefined ? node.options : truth ? node.options.slice(0, 1) : node.options.slice(1);
      return either(options.map((option) => state.perhaps(() => evaluate(run, option, scope))));
    }
    case "assign":
      return evaluateAssign(run, node, scope);
    case "function":
      return closureOf(run, node, scope);
    case "class":
      return evaluateClass(run, node, scope);
    case "block": {
      const inner = node.names?.length ? new Scope(scope, node.names) : scope;
      let last: Value = NOTHING;
      for (const step of node.body) {
        last = evaluate(run, step, inner);
        run.pending.catchUp();
      }
      return last;
    }
    case "loop":
      evaluateLoop(run, node, scope);
      return NOTHING;
    case "jump": {
      const { frame } = run;
      if (node.to === "loop") frame.breaks++;
      else {
        const result = node.value ? evaluate(run, node.value, scope) : NOTHING;
        frame.result = join(frame.result, result);
        frame.returns++;
      }
      state.jump();
      return NOTHING;
    }
    case "collect":
      return collect(run, node, scope);
    case "yield": {
      const value = evaluate(run, node.value, scope);
      run.frame.yielded?.(value);
      return unknown();
    }
    case "narrow":
      narrow(run, node, scope);
      return NOTHING;
    case "try":
      state.perhaps(() => evaluate(run, node.body, scope));
      return NOTHING;
    default:
      run.doubt(run.holder ?? node.span);
      return unknown();
  }
}

export const INTERPRETER: Interpreter = { evaluate, bind, call: callValue };
