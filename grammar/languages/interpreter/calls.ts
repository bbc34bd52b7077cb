// Calling the code's own functions and classes, and the library.
import type { Span } from "../../effects/types.js";
import { MAX_NESTING } from "../../limits.js";
import { followImplicit, inheritedMember, memberOf, typedMember } from "./members.js";
import { absorb, callOnUnknown, callOpaque, ERROR_CLASS, entryOf, isInert, keeps, looks, sourcesOf } from "./pure.js";
import { type Arguments, Call, type Frame, frameOf, type Run } from "./run.js";
import type { Item } from "./tree.js";
import {
  type Closure,
  covers,
  either,
  exactText,
  hidden,
  join,
  type Library,
  library,
  list,
  NOTHING,
  optionsOf,
  present,
  type Single,
  type Table,
  table,
  text,
  unknown,
  type Value,
  widened,
} from "./values.js";
import { OverBudget, Scope, Variable } from "./variables.js";

const MAX_RECURSION = 4;

function argumentFor({ given }: Call, { key, spread }: Item, position: number, used: Set<string>): Value | undefined {
  const { positional, named, more, moreNamed } = given;
  if (spread === "list") return list(positional.slice(position), more);
  if (spread === "table") {
    const others = table([...(named ?? [])].filter(([name]) => !used.has(name)));
    if (moreNamed) others.rest = { key: unknown(), value: moreNamed };
    return others;
  }
  const name = key?.type === "constant" ? String(key.value) : "";
  used.add(name);
  const found = positional[position] ?? named?.get(name);
  return found ?? (more || moreNamed ? either([more, moreNamed, NOTHING]) : undefined);
}

/** What each parameter gets. Python's defaults were worked out when the function was made. */
function parametersOf(call: Call, { node, defaults }: Closure): Value[] {
  const used = new Set<string>();
  let position = 0;
  return node.parameters.map((parameter) => {
    const value = argumentFor(call, parameter, position, used);
    position = parameter.spread ? Number.POSITIVE_INFINITY : position + 1;
    const fallback = defaults.get(parameter.value);
    if (!value) return fallback ?? NOTHING;
    return fallback && value.kind === "either" && value.options.includes(NOTHING) ? join(value, fallback) : value;
  });
}

function runBody(call: Call, closure: Closure, frame: Frame, self: Value): Value {
  const { run } = call;
  const { state, interpreter } = run;
  const { node, owner, defaults } = closure;
  const scope = new Scope(closure.scope, node.names);
  const provide = (name: string, value: Value): void => {
    const variable = new Variable();
    state.preset(variable, value);
    scope.variables.set(name, variable);
  };
  for (const name of node.globals) scope.variables.set(name, run.global(name));
  if (node.hasThis) provide("this", self === NOTHING ? library("globalThis") : self);
  if (node.hasThis && !node.names.includes("arguments")) provide("arguments", hidden(list(call.all)));
  if (owner) provide("super", library("(super)", list([owner, run.isPython ? (frame.given[0] ?? self) : self])));
  run.frames.push(frame);
  state.region(
    () => {
      node.parameters.forEach(({ value: target }, at) => {
        const plain = target.type === "default" && defaults.has(target) ? target.target : target;
        interpreter.bind(run, plain, frame.given[at] as Value, scope);
      });
      interpreter.evaluate(run, node.body, scope);
    },
    () => frame.returns + frame.breaks,
  );
  run.frames.pop();
  if (node.isAsync) run.asyncCalls++;
  const last = node.body.type === "block" ? node.body.body.at(-1) : node.body;
  return last?.type === "jump" ? (frame.result ?? NOTHING) : join(frame.result, NOTHING);
}

function callClosure(outer: Call, closure: Closure): Value {
  const { run, span } = outer;
  const self = closure.self ?? outer.self;
  const call = run.isPython && closure.self ? outer.with([closure.self, ...outer.given.positional]) : outer;
  let given = parametersOf(call, closure);
  if (run.frames.length > MAX_NESTING) throw new OverBudget();
  run.state.spend(2 + closure.node.names.length / 4);
  const active = run.frames.filter(({ node }) => node === closure.node);
  const twin = active.find((frame) => given.every((value, at) => covers(frame.given[at], value)));
  if (twin) {
    twin.isRecursive = true;
    return twin.assumed ?? NOTHING;
  }
  if (active.length >= MAX_RECURSION) {
    call.doubt();
    return keeps(call);
  }
  const previous = active.at(-1)?.given;
  if (previous) given = given.map((value, at) => either([value, previous[at], widened(value, previous[at])]));
  const frame = frameOf(closure.node, given);
  const first = (): Value => runBody(call, closure, frame, self);
  // An async function may not have finished when its call returns.
  let result = closure.node.isAsync ? run.state.perhaps(first) : first();
  if (!frame.isRecursive) return result;
  // The inner calls were left out, so the body is followed again with what it returns, until that settles.
  const returned = list([]);
  run.repeat(span, () => {
    const again = { ...frameOf(closure.node, given), assumed: result };
    const next = runBody(call, closure, again, self);
    if (covers(result, next)) return;
    result = either([result, next, widened(next, result)]);
    run.state.changed(returned);
  });
  return result;
}

function methodsOf(run: Run, owner: Value, found = new Map<string, Value>()): Map<string, Value> {
  for (const one of optionsOf(owner)) {
    run.state.spend(1);
    if (one.kind !== "table") continue;
    for (const [name, value] of one.fields) if (!found.has(name)) found.set(name, value);
    for (const parent of one.parents) methodsOf(run, parent, found);
  }
  return found;
}

const hasOutsideBase = (owner: Value): boolean =>
  optionsOf(owner).some((one) => one.kind !== "table" || one.parents.some(hasOutsideBase));

function instantiate(call: Call, owner: Table): Value {
  const { run } = call;
  const instance: Table = { ...table([], "instance"), parents: [owner] };
  const methods = methodsOf(run, owner);
  const starter = run.isPython ? "__init__" : "(constructor)";
  const start = (name: string, given: Arguments): Value =>
    call.invoke(inheritedMember(call, [owner], name, instance) ?? NOTHING, given, instance);
  for (const name of methods.keys()) if (name.startsWith("(fields")) start(name, { positional: [] });
  const made = methods.has(starter) ? start(starter, call.given) : NOTHING;
  if (!methods.has(starter) && call.all.length > 0) {
    // A data class: which field takes which argument is not worked out.
    for (const [name, value] of call.given.named ?? []) instance.fields.set(name, value);
    const { positional, more, moreNamed } = call.given;
    if (positional.length > 0 || more || moreNamed)
      instance.rest = { key: unknown(), value: either([...positional, more, moreNamed]) };
  }
  // A class from elsewhere may call any of the methods.
  const isDriven = hasOutsideBase(owner);
  for (const [name, method] of methods) {
    const isImplicit =
      (method.kind === "function" && method.binding === "getter") ||
      run.dialect.implicitMembers.test(name) ||
      (isDriven && !name.startsWith("("));
    if (isImplicit && name !== starter) followImplicit(call, instance, method);
  }
  return present(made) === NOTHING ? instance : join(instance, made);
}

export function defineClass(call: Call, fields: Iterable<[string, Value]>, bases: Value[]): Table {
  const { run } = call;
  const parents = bases.filter((base) => base.kind !== "library" || base.name !== "object");
  const owner: Table = { ...table([], "class"), parents };
  for (const [name, value] of fields)
    owner.fields.set(
      name,
      run.each(value, (one) => (one.kind === "function" ? { ...one, owner } : one)),
    );
  const isFollowed = (base: Single): boolean =>
    base.kind === "table" ||
    (base.kind === "unknown" && base.isOpaque) ||
    (base.kind === "library" && base.name !== "type" && !entryOf(run, base.name)?.isPathClass && isInert(run, base));
  const changesCreation = [
    "__new__",
    "__init_subclass__",
    "__set_name__",
    "__get__",
    "__getattribute__",
    "__class_getitem__",
  ].some((name) => owner.fields.has(name));
  if (changesCreation || !parents.flatMap(optionsOf).every(isFollowed)) call.doubt();
  return owner;
}

function superMember(call: Call, { self }: Library, name: string): Value {
  const [owner, instance] = self?.kind === "list" ? self.items : [];
  if (owner?.kind !== "table" || instance?.kind !== "table") return library("data#method", instance);
  // With several bases, the next class in line depends on the instance.
  if (instance.parents.some((parent) => parent.kind === "table" && parent.parents.length > 1)) call.doubt();
  const found = inheritedMember(call, owner.parents, name, instance) ?? library("data#method");
  const isStarter = name === "__init__" || name === "(constructor)";
  return call.run.each(found, (one) => {
    if (one.kind === "function") return { ...one, self: instance };
    return isStarter && one.kind === "library" ? library(one.name) : one;
  });
}

function callLibrary(call: Call, callee: Library): Value {
  const { run, given, span } = call;
  if (callee.name === "(super)")
    return run.isPython ? callee : call.invoke(superMember(call, callee, "(constructor)"), given);
  if (callee.name === "(method of)" && callee.self?.kind === "list")
    return callMethod(call, callee.self.items[0] ?? NOTHING, callee.self.items[1] ?? NOTHING, false);
  const own = new Call(run, given, span, callee.self, callee.name);
  const behaviour = entryOf(run, callee.name)?.call ?? (ERROR_CLASS.test(callee.name) ? looks : undefined);
  if (behaviour) return behaviour(own);
  own.doubt();
  return keeps(own);
}

export function callValue(run: Run, callee: Value, given: Arguments, span: Span, self?: Value): Value {
  const call = new Call(run, given, span, self);
  return run.each(present(callee), (one) => {
    if (one.kind === "function") return callClosure(call, one);
    if (one.kind === "library") return callLibrary(call, one);
    if (one.kind === "table" && one.role === "class") return instantiate(call, one);
    if (one.kind === "unknown" && one.isOpaque) return callOpaque(call.with(given.positional, one));
    const method = one.kind === "table" ? inheritedMember(call, one.parents, "__call__", one) : undefined;
    if (method) return call.invoke(method, given);
    if (one === NOTHING && run.isEarly) return NOTHING;
    // Among a table's values, only the functions can be what is called.
    const isStray =
      one.kind !== "unknown" && optionsOf(callee).some(({ kind }) => kind === "function" || kind === "library");
    if (isStray) return undefined;
    if (one.kind === "unknown") run.recorder.flowAsCode(one.sources);
    call.doubt();
    return keeps(call);
  });
}

/** A promise stands for its own result, so any value may have these methods. */
const PROMISE_METHODS = new Set(["then", "catch", "finally"]);

function callPromiseMethod(call: Call, self: Value, name: string): Value {
  const results = call.all.map((handler, at) => {
    const given = name === "then" && at === 0 ? self : unknown(sourcesOf(call, [self]));
    return handler === NOTHING ? self : call.run.later(call.span, () => call.invoke(handler, [given]), false);
  });
  return name === "finally" ? self : either([...results, name === "catch" ? self : undefined]);
}

export function callMethod(call: Call, object: Value, key: Value, indexed: boolean): Value {
  const { run, given } = call;
  const name = indexed ? undefined : exactText(key);
  if (!run.isPython && name !== undefined && PROMISE_METHODS.has(name)) return callPromiseMethod(call, object, name);
  const isHidden = name === undefined || run.dialect.hiddenMembers.test(name);
  return run.each(present(object), (one) => {
    if (one.kind === "constant") return absorb(call, unknown(), call.all, false);
    if (one.kind === "library" && one.name === "(super)")
      return call.invoke(name === undefined ? hidden() : superMember(call, one, name), given);
    if (one.kind !== "unknown" || isHidden) return call.invoke(memberOf(call, one, key, indexed), given, one);
    const typed = typedMember(call, one, name);
    // Text and dates have a `replace` too, with other arguments.
    const isOfText =
      name === "replace" && (given.positional.length > 1 || (given.positional.length === 0 && !call.at(0, "target")));
    return typed && !isOfText ? call.invoke(typed, given) : callOnUnknown(call.with(given.positional, one), one, name);
  });
}

export const callNamed = (call: Call, object: Value, name: string, positional: Value[]): Value =>
  callMethod(new Call(call.run, { positional }, call.span), object, text(name), false);
