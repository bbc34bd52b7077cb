// Reading and changing lists and tables. A change that may not happen only adds to what an object may hold.
import { isExact, UNKNOWN } from "../../effects/marks.js";
import type { Run } from "./run.js";
import {
  covers,
  either,
  hidden,
  join,
  type List,
  list,
  NOTHING,
  number,
  numberText,
  optionsOf,
  partOf,
  type Single,
  type Table,
  text,
  unknown,
  type Value,
  widened,
} from "./values.js";

/** `old` with `value` as another option. */
export function grown(run: Run, owner: List | Table, old: Value | undefined, value: Value): Value {
  const { state } = run;
  state.spend(old ? (optionsOf(old).length * optionsOf(value).length) / 4 : 0);
  const isCovered = covers(old, value);
  if (isCovered) return join(old, value);
  state.changed(owner);
  const isCounter = old !== undefined && value.kind === "number";
  return either([old, value, state.isWidening || isCounter ? widened(value, old) : undefined]);
}

export function append(run: Run, target: List, value: Value, isSure = run.state.isSureFor(target)): void {
  if (isSure && !target.rest) target.items.push(value);
  else target.rest = grown(run, target, target.rest, value);
}

export function extend(run: Run, target: List, values: Value, isSure = run.state.isSureFor(target)): void {
  const { items, rest } = sequenceOf(run, values);
  run.state.spend(items.length / 4);
  for (const item of [...items]) append(run, target, item, isSure);
  if (rest) append(run, target, rest, false);
}

/** The list's items may now be in any order, or gone. */
export function shuffle(run: Run, target: List): void {
  if (target.items.length === 0) return;
  target.rest = itemOf(run, target);
  target.items = [];
  run.state.changed(target);
}

export function keysOf(run: Run, { fields, rest }: Table): List {
  run.state.spend(fields.size / 4);
  const keys = [...fields.keys()].map((key) => (key.startsWith(NUMBERED) ? number(Number(key.slice(1))) : text(key)));
  // JavaScript lists keys that are numbers first.
  const isReordered = !run.isPython && [...fields.keys()].some((key) => /^\d+$/.test(key));
  return isReordered ? list([], either([...keys, rest?.key])) : list(keys, rest?.key);
}

export function entriesOf(run: Run, source: Table): List {
  const keys = keysOf(run, source);
  const pair = (key: Value): Value => list([key, fieldOf(run, source, key) ?? NOTHING]);
  const rest = source.role === "environment" ? list([unknown(), unknown()]) : keys.rest && pair(keys.rest);
  return list(keys.items.map(pair), rest);
}

/** What a loop over the value goes through. The result is not to be changed. */
export function sequenceOf(run: Run, value: Value): List {
  switch (value.kind) {
    case "list":
      return value;
    case "either": {
      const lists = value.options.filter((one) => one !== NOTHING).map((one) => sequenceOf(run, one));
      if (lists.length === 1) return lists[0] as List;
      const all = lists.flatMap(({ items, rest }) => (rest ? [...items, rest] : items));
      run.state.spend(all.length / 4);
      return list([], all.length > 0 ? either(all) : undefined);
    }
    case "table":
      return value.role === "data" && run.isPython ? keysOf(run, value) : list([], unknownPartOf(run, value));
    case "text":
      if (isExact(value.text) && value.text.length <= MAX_SPELLED)
        return list([...value.text].map((character) => text(character, value.sources)));
      return list([], text(UNKNOWN, value.sources));
    case "unknown":
      return list([], partOf(value));
    default:
      return list([], value.kind === "library" ? hidden(value.self) : unknown());
  }
}

const MAX_SPELLED = 16;
/** Python tells the key `1` from `"1"`. */
const NUMBERED = "\0";

const unknownPartOf = (run: Run, source: Table): Value => either([unknown(), fieldOf(run, source, unknown())]);

/** Any one item. */
export function itemOf(run: Run, value: Value): Value {
  const { items, rest } = sequenceOf(run, value);
  run.state.spend(items.length / 4);
  return either([...items, rest]);
}

export function itemAt(run: Run, source: List, index: number | undefined): Value {
  if (index === undefined || (index < 0 && source.rest)) return itemOf(run, source);
  return source.items.at(index) ?? source.rest ?? NOTHING;
}

export function keyText(run: Run, key: Single): string | undefined {
  if (key.kind === "text") return isExact(key.text) && !key.isPath ? key.text : undefined;
  if (key.kind !== "number" || key.value === undefined) return undefined;
  return run.isPython ? `${NUMBERED}${key.value}` : numberText(key);
}

function inherited(run: Run, name: string | undefined): Value {
  if (name === undefined) return unknown();
  return either(run.recorder.variable(name).map((data) => (data ? text(data.text, data.sources) : NOTHING)));
}

/** Undefined if the table surely lacks the key. */
export function fieldOf(run: Run, source: Table, key: Value): Value | undefined {
  const found: (Value | undefined)[] = [source.rest?.value];
  for (const one of optionsOf(key)) {
    const name = keyText(run, one);
    const own = name === undefined ? undefined : source.fields.get(name);
    if (name === undefined) for (const value of source.fields.values()) found.push(value);
    found.push(own ?? (source.role === "environment" ? inherited(run, name) : undefined));
  }
  run.state.spend(found.length / 4);
  const values = found.filter(Boolean);
  return values.length > 0 ? either(values) : undefined;
}

/** A field that is set again keeps its old value too. */
export function setField(
  run: Run,
  target: Table,
  key: Value,
  value: Value,
  isSure = run.state.isSureFor(target),
): void {
  for (const one of optionsOf(key)) {
    const name = keyText(run, one);
    if (name === undefined) {
      const { rest } = target;
      target.rest = { key: grown(run, target, rest?.key, one), value: grown(run, target, rest?.value, value) };
      continue;
    }
    const old = target.fields.get(name) ?? (target.role === "environment" ? inherited(run, name) : undefined);
    const replaces = isSure && key === one && !target.fields.has(name);
    target.fields.set(name, replaces ? value : grown(run, target, old ?? NOTHING, value));
  }
}

/** Copies the fields of a table, or the pairs of a list. */
export function update(run: Run, target: Table, source: Value, isSure = run.state.isSureFor(target)): void {
  for (const one of optionsOf(source)) {
    if (one.kind === "constant") continue;
    if (one.kind === "table" && one.role === "environment") target.role = "environment";
    const { items, rest } = one.kind === "table" ? entriesOf(run, { ...one, role: "data" }) : sequenceOf(run, one);
    const put = (pair: Value, surely: boolean): void => {
      for (const parts of optionsOf(pair).map((option) => sequenceOf(run, option))) {
        setField(run, target, itemAt(run, parts, 0), itemAt(run, parts, 1), surely && pair.kind !== "either");
      }
    };
    for (const pair of items) put(pair, isSure && one === source);
    if (rest) put(rest, false);
  }
}
