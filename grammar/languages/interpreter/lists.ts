// The functions and methods of lists and tables that both languages have.
import { removeMember } from "./members.js";
import {
  append,
  entriesOf,
  extend,
  fieldOf,
  itemAt,
  itemOf,
  keysOf,
  sequenceOf,
  setField,
  shuffle,
  update,
} from "./objects.js";
import { computes, keeps, sourcesOf } from "./pure.js";
import type { Behaviour, Call } from "./run.js";
import {
  either,
  exactNumber,
  type List,
  list,
  NOTHING,
  number,
  optionsOf,
  partOf,
  present,
  type Table,
  table,
  unknown,
  type Value,
} from "./values.js";

/** Goes through known items one by one, and through the others until nothing new is found. */
export function forEachItem({ run, span }: Call, over: Value, visit: (item: Value, index?: number) => void): void {
  const sequence = sequenceOf(run, over);
  let index = 0;
  // The body may change the list, so each item is looked up afresh.
  for (; index < sequence.items.length && run.state.steps > run.reserve; index++)
    visit(sequence.items[index] as Value, index);
  if (index >= sequence.items.length && !sequence.rest) return;
  run.repeat(span, () => visit(either([...sequence.items.slice(index), sequence.rest])));
}

export const anyOrder = (call: Call, values: Value): List => {
  const { items, rest } = sequenceOf(call.run, values);
  return list([], items.length > 0 || rest ? itemOf(call.run, values) : undefined);
};

export function copyOf(call: Call, values: Value | undefined): List {
  const made = list([]);
  if (values && values !== NOTHING) extend(call.run, made, values, true);
  return made;
}

/** The results of a callback for each item. */
export function mapped(call: Call, values: Value, callback: Value | undefined, self?: Value): List {
  const made = list([]);
  if (!callback || callback === NOTHING) return copyOf(call, values);
  forEachItem(call, values, (item, index) => {
    append(call.run, made, call.invoke(callback, call.run.isPython ? [item] : [item, number(index), values], self));
  });
  return made;
}

/** As `mapped`, where the callback may be spared some items. Gives some of the items, in any order. */
export function picked(call: Call, values: Value, callback: Value | undefined): List {
  call.run.state.perhaps(() => mapped(call, values, callback));
  return anyOrder(call, values);
}

export function reduced(call: Call, values: Value, callback: Value, start: Value | undefined): Value {
  const { run } = call;
  const total = list([], start ?? itemOf(run, values));
  run.repeat(call.span, () => {
    const given = [itemOf(run, total), itemOf(run, values)];
    append(run, total, call.invoke(callback, run.isPython ? given : [...given, number(), values]), false);
  });
  return itemOf(run, total);
}

export function zipped(call: Call, values: readonly Value[]): List {
  const sequences = values.map((value) => sequenceOf(call.run, value));
  const length = Math.min(...sequences.map(({ items }) => items.length));
  const rows = (sequences[0]?.items.slice(0, length) ?? []).map((_, at) =>
    list(sequences.map(({ items }) => items[at] as Value)),
  );
  const hasMore = sequences.length > 0 && sequences.every(({ items, rest }) => rest || items.length > length);
  return list(
    rows,
    hasMore ? list(sequences.map(({ items, rest }) => either([...items.slice(length), rest]))) : undefined,
  );
}

export function numbered(call: Call, values: Value, start: number | undefined): List {
  const { items, rest } = sequenceOf(call.run, values);
  call.run.state.spend(items.length / 4);
  return list(
    items.map((item, at) => list([number(start === undefined ? undefined : start + at), item])),
    rest && list([number(), rest]),
  );
}

export function flattened(call: Call, values: Value): List {
  const made = list([]);
  const { items, rest } = sequenceOf(call.run, values);
  const add = (item: Value, isSure: boolean): void => {
    for (const one of optionsOf(item)) {
      const isSpread = call.run.isPython || one.kind === "list" || one.kind === "unknown";
      (isSpread ? extend : append)(call.run, made, one, isSure && one === item);
    }
  };
  for (const item of items) add(item, true);
  if (rest) add(rest, false);
  return made;
}

export const givenAsList = ({ given }: Call): List => list([...given.positional], given.more);

const onList =
  (work: (call: Call, self: List) => Value | undefined): Behaviour =>
  (call) =>
    call.self.kind === "list" ? (work(call, call.self) ?? unknown()) : keeps(call);

export const pushes = onList((call, self) => void extend(call.run, self, givenAsList(call)));
export const extendsList = onList((call, self) => void call.all.map((values) => extend(call.run, self, values)));
export const takesItem = onList((call, self) => either([removeMember(call, self, unknown()), NOTHING]));
export const indexes = onList((call, self) => itemAt(call.run, self, exactNumber(call.first)));

/** It puts its arguments anywhere in the list, from the one at `position` on. */
export const inserts = (position: number): Behaviour =>
  onList((call, self) => {
    shuffle(call.run, self);
    extend(call.run, self, list(call.given.positional.slice(position), call.given.more), false);
    return self;
  });

export const reorders = onList((call, self) => {
  const callback = call.at(0, "key");
  const item = itemOf(call.run, self);
  if (callback && callback !== NOTHING)
    call.run.repeat(call.span, () => call.invoke(callback, call.run.isPython ? [item] : [item, item]));
  shuffle(call.run, self);
  return self;
});

/** A function of the table that `pick` finds in the call. Unknown data stands for its own parts. */
export const onTable =
  (pick: (call: Call) => Value, work: (call: Call, self: Table) => Value | undefined): Behaviour =>
  (call) =>
    call.run.each(pick(call), (one) => {
      if (one.kind === "table") return work(call, one) ?? unknown();
      return one.kind === "unknown" && call.all.length <= 1 ? partOf(one) : keeps(call);
    });

export function pairsOf(call: Call, self: Table): List {
  const pairs = entriesOf(call.run, self);
  return self.role === "environment" ? list(pairs.items, list([unknown(), unknown(sourcesOf(call, [self]))])) : pairs;
}

export function valuesOf(call: Call, self: Table): List {
  const { items, rest } = pairsOf(call, self);
  const second = (pair: Value): Value => itemAt(call.run, sequenceOf(call.run, pair), 1);
  return list(items.map(second), rest && second(rest));
}

export function namesOf(call: Call, self: Table): List {
  const keys = keysOf(call.run, self);
  return self.role === "environment" ? list([], unknown()) : keys;
}

export function fieldOr(call: Call, self: Table): Value {
  const found = fieldOf(call.run, self, call.first);
  const isSure =
    found?.kind === "text" &&
    !self.rest &&
    call.first.kind === "text" &&
    !/[\uFDD0-\uFDD3]/.test(found.text + call.first.text);
  return isSure
    ? found
    : either([found && found !== NOTHING ? present(found) : undefined, call.at(1, "default") ?? NOTHING]);
}

export function setsDefault(call: Call, self: Table): Value {
  const value = fieldOr(call, self);
  setField(call.run, self, call.first, value, false);
  return value;
}

export function updated(call: Call, target: Table, sources: readonly Value[]): Table {
  const { named, more, moreNamed } = call.given;
  for (const source of [...sources, more, named && table(named)]) if (source) update(call.run, target, source);
  if (moreNamed) setField(call.run, target, unknown(), moreNamed);
  if (target === call.run.environment && target.rest) call.doubt();
  return target;
}

/** The first argument if it is plain, else data made from it. */
export const clones: Behaviour = (call) =>
  call.first.kind === "text" || call.first.kind === "number" ? call.first : computes(call);
