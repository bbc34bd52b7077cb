// `a.b` and `a[b]`, to read and to assign.
import { isExact, UNKNOWN } from "../../effects/marks.js";
import { append, fieldOf, grown, itemAt, itemOf, keyText, setField, shuffle } from "./objects.js";
import { absorb, callOpaque, isInert } from "./pure.js";
import { Call } from "./run.js";
import {
  type Closure,
  either,
  exactNumber,
  hidden,
  type Library,
  library,
  list,
  NOTHING,
  optionsOf,
  partOf,
  type Single,
  type Table,
  text,
  type Unknown,
  unknown,
  type Value,
} from "./values.js";

/** A name of the library: its value if it has one, else the name itself. */
export function fromLibrary({ run, span }: Call, name: string, self?: Value): Value {
  const read = run.dialect.library.get(name)?.value;
  return read ? read(new Call(run, { positional: [] }, span, self, name)) : library(name, self);
}

/** The member of an unknown value that one of its types has an entry for. */
export function typedMember(call: Call, object: Unknown, name: string): Value | undefined {
  const known = object.fields?.get(name);
  if (known) return known;
  const { library: entries, pathMethods } = call.run.dialect;
  const isOwn = object.types.some((type) => entries.has(`${type}#${name}`));
  const types = !isOwn && !object.isOpaque && pathMethods?.test(name) ? ["path"] : object.types;
  // A path that went into unknown data has its methods still. Its `name` may be anything's.
  const found = types.filter((type) => entries.has(`${type}#${name}`) && !entries.get(`${type}#${name}`)?.value);
  if (found.length === 0) return undefined;
  const selfFor = (type: string): Value => (type === "path" ? text(UNKNOWN, object.sources, true) : object);
  return either(found.map((type) => fromLibrary(call, `${type}#${name}`, selfFor(type))));
}

function memberOfUnknown(call: Call, object: Unknown, name: string): Value {
  const typed = typedMember(call, object, name);
  if (typed) return typed;
  if (name === "fd" || name === "buffer") return object;
  // As in `max(counts, key=counts.get)`.
  const isMethod = call.run.isPython && !object.isOpaque && /^(?:get|append|add|write)$/.test(name);
  return isMethod ? library("(method of)", list([object, text(name)])) : partOf(object);
}

function bound(call: Call, method: Closure, self: Table): Value {
  if (method.binding === "getter") return call.invoke({ ...method, self }, []);
  if (!call.run.isPython || method.binding === "static") return method;
  if (method.binding === "class") return { ...method, self: self.role === "class" ? self : self.parents[0] };
  return self.role === "class" ? method : { ...method, self };
}

/** A member that `owner` has from its classes, bound to `self`. */
export function inheritedMember(call: Call, parents: readonly Value[], name: string, self: Table): Value | undefined {
  const found = parents.flatMap(optionsOf).map((parent) => {
    call.run.state.spend(1);
    if (parent.kind !== "table") return parent.kind === "unknown" ? parent : library("base#method", self);
    const own = fieldOf(call.run, parent, text(name));
    const above =
      own && !optionsOf(own).includes(NOTHING) ? undefined : inheritedMember(call, parent.parents, name, self);
    return own
      ? either([above, call.run.each(own, (one) => (one.kind === "function" ? bound(call, one, self) : one))])
      : above;
  });
  return found.some(Boolean) ? either(found) : undefined;
}

function ofTable(call: Call, object: Table, key: Single, indexed: boolean): Value {
  const { run } = call;
  const name = keyText(run, key);
  const isData = object.role === "data" || object.role === "environment";
  if (run.isPython && isData && !indexed) return name === undefined ? hidden(object) : library(`table#${name}`, object);
  if (run.isPython && !isData && indexed) {
    const getter = inheritedMember(call, object.parents, "__getitem__", object);
    return either([getter && call.invoke(getter, [key]), fieldOf(run, object, unknown()), unknown()]);
  }
  if (object.role === "class" && name !== undefined) return inheritedMember(call, [object], name, object) ?? unknown();
  const own = fieldOf(run, object, key);
  const read =
    own &&
    run.each(own, (one) => (one.kind === "function" && one.binding === "getter" ? bound(call, one, object) : one));
  if (name === undefined) return either([read, object.parents.length > 0 ? hidden() : undefined]);
  const isSure = own && object.fields.has(name) && !optionsOf(own).includes(NOTHING);
  const above = isSure ? undefined : inheritedMember(call, object.parents, name, object);
  if (read || above) return either([read, above]);
  if (!run.isPython && run.dialect.library.has(`table#${name}`)) return library(`table#${name}`, object);
  // A class may make up the members that it lacks.
  return object.role === "instance" && run.isPython ? hidden(object) : NOTHING;
}

function ofLibrary(call: Call, object: Library, name: string | undefined): Value {
  const { dialect } = call.run;
  if (name === undefined) return hidden(object.self);
  if (name === "name" && object.name === hidden().name) return unknown();
  if (!object.self && dialect.library.has(`function#${name}`) && !dialect.library.has(`${object.name}.${name}`))
    return fromLibrary(call, `function#${name}`, object);
  if (object.self || object.name === hidden().name) return hidden(object.self);
  const full = dialect.memberName(object.name, name);
  if (dialect.library.get(object.name)?.isPathClass && !dialect.library.has(full))
    return library("(method)", text(name));
  return fromLibrary(call, full);
}

function memberOfOne(call: Call, object: Single, key: Single, indexed: boolean): Value {
  const { run } = call;
  const { dialect } = run;
  const isNumbered = key.kind === "number" || (key.kind === "text" && /^\d+$/.test(key.text));
  const name = key.kind === "text" && isExact(key.text) && !isNumbered ? key.text : undefined;
  const isItem = indexed || (!run.isPython && name === undefined);
  const isOwn = object.kind === "table" && name !== undefined && object.fields.has(name);
  if (!indexed && name !== undefined && !isOwn && dialect.hiddenMembers.test(name))
    return object.kind === "unknown" && object.isOpaque
      ? object
      : hidden(object.kind === "library" ? undefined : object);
  switch (object.kind) {
    case "table":
      return ofTable(call, object, key, indexed);
    case "library":
      if (indexed && isInert(run, object)) return object;
      return ofLibrary(call, object, name);
    case "unknown":
      if (name !== undefined && !indexed) return memberOfUnknown(call, object, name);
      if (indexed || isNumbered || object.isOpaque) return partOf(object);
      // The name may be that of a method with effects.
      return run.isPython || object.types.some((type) => type !== "file") ? hidden(object) : partOf(object);
    case "list":
      if (isItem) return itemAt(run, object, exactNumber(key));
      break;
    case "text":
      if (isItem) return text(characterAt(object.text, exactNumber(key)), object.sources);
      break;
    case "constant":
      return object;
  }
  if (name === undefined) return hidden(object);
  const isPath = object.kind === "text" && (object.isPath || (name !== "replace" && dialect.pathMethods?.test(name)));
  return fromLibrary(call, `${isPath ? "path" : object.kind}#${name}`, object);
}

/** The languages count other characters differently. */
export const isAscii = (content: string): boolean => !/[^\0-\x7f]/.test(content);

const characterAt = (content: string, index: number | undefined): string =>
  (index !== undefined && isAscii(content) && content.at(index)) || UNKNOWN;

export const memberOf = (call: Call, object: Value, key: Value, indexed = false): Value =>
  call.run.each(object, (one) => call.run.each(key, (name) => memberOfOne(call, one, name, indexed)));

/** The language calls such a member unasked, with arguments of its own. */
export function followImplicit(call: Call, self: Table, member: Value): void {
  for (const one of optionsOf(member)) {
    if (one.kind === "library") absorb(call, unknown(), [one], false);
    if (one.kind !== "function") continue;
    const given = { positional: [], more: unknown() };
    call.run.later(call.span, () =>
      absorb(
        call,
        unknown(),
        [call.invoke({ ...one, self }, given)].filter((result) => result !== self),
        false,
      ),
    );
  }
}

export function setMember(call: Call, object: Value, key: Value, value: Value, indexed = false): void {
  const { run } = call;
  const names = optionsOf(key).map((one) => keyText(run, one));
  if (!indexed && names.some((name) => name !== undefined && run.dialect.hiddenMembers.test(name))) call.doubt();
  run.each(object, (one) => {
    if (one.kind === "table") {
      if (one === run.environment && names.includes(undefined)) call.doubt();
      setField(run, one, key, value);
      if (!indexed && names.some((name) => name !== undefined && run.dialect.implicitMembers.test(name)))
        followImplicit(call, one, value);
    } else if (one.kind === "list") {
      const index = exactNumber(key) ?? -1;
      const old = one.items[index];
      if (old) one.items[index] = grown(run, one, old, value);
      else {
        shuffle(run, one);
        append(run, one, value, false);
        // JavaScript lets a method of a list be replaced.
        if (key.kind === "text") absorb(call, unknown(), [value], false);
      }
    } else if (one.kind === "unknown") {
      if (one.isOpaque) callOpaque(call.with([value], one));
      // Such a field says where the object's effects go.
      else if (one.types.some((type) => names.some((name) => run.dialect.library.has(`${type}#${name}=`))))
        call.doubt();
      absorb(call, one, [key, value], !one.isOpaque);
    } else if (one.kind === "library") {
      const isHarmless = names.every((name) => run.dialect.library.get(`${one.name}.${name}`)?.accepts?.(value));
      if (isHarmless) absorb(call, unknown(), [value], false);
      else call.doubt();
    } else if (one.kind === "function") absorb(call, unknown(), [value], true);
    return undefined;
  });
}

/** `del a[b]`, and its kin. */
export function removeMember(call: Call, object: Value, key: Value): Value {
  const { run } = call;
  return run.each(object, (one) => {
    if (one.kind === "list") {
      shuffle(run, one);
      return itemOf(run, one);
    }
    if (one.kind === "library") call.doubt();
    if (one.kind !== "table") return one;
    const old = fieldOf(run, one, key);
    const keys = optionsOf(key).every((name) => keyText(run, name) !== undefined)
      ? [key]
      : [...one.fields.keys()].map((name) => text(name));
    for (const name of keys) setField(run, one, name, NOTHING, false);
    return old;
  });
}
