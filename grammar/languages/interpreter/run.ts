// One reading of one piece of code, and one call within it.
import { EFFECT_FIELDS, type EffectField, type Span } from "../../effects/types.js";
import type { CodeLanguage } from "../../programs/model.js";
import type { EffectRecorder } from "../language.js";
import { isTelling, Pending } from "./pending.js";
import type { FunctionShape, Node } from "./tree.js";
import {
  covers,
  either,
  join,
  library,
  NOTHING,
  now,
  optionsOf,
  type Single,
  type Table,
  table,
  text,
  unknown,
  type Value,
} from "./values.js";
import { type Round, Scope, State, Variable } from "./variables.js";

export type Behaviour = (call: Call) => Value;

/** What a name of the library is: something to call, or a value to read. */
export interface Entry {
  call?: Behaviour;
  value?: Behaviour;
  /** It has no effect of its own, and nor has any name beneath it that lacks an entry. */
  isPure?: boolean;
  /** Assigning this value to it changes nothing that is followed. */
  accepts?: (value: Value) => boolean;
  /** A module that is modelled, though it is not the language's own. */
  isThirdParty?: boolean;
  /** Its members, as in `Path.unlink`, are methods that take the path first. */
  isPathClass?: boolean;
}

/** What the interpreter needs to know of a language. */
export interface Dialect {
  name: CodeLanguage;
  /** Throws a `SyntaxError`. */
  parse(code: string): Node;
  library: ReadonlyMap<string, Entry>;
  /** Members that lead to the language's innards. */
  hiddenMembers: RegExp;
  /** Members that the language calls by itself. */
  implicitMembers: RegExp;
  /** The library's name for a member, which differs where one module holds another. */
  memberName(owner: string, name: string): string;
  /** No plain data has such a method, so unknown data that does is more than it seemed. */
  effectMethods: RegExp;
  /** Methods of a path that have effects. Any unknown value may be a path. */
  pathMethods?: RegExp;
}

export interface Arguments {
  positional: Value[];
  named?: Map<string, Value> | undefined;
  /** What any further argument may be, by position and by name. */
  more?: Value | undefined;
  moreNamed?: Value | undefined;
}

/** The interpreter's entry points, for the parts that it imports. */
export interface Interpreter {
  evaluate(run: Run, node: Node, scope: Scope): Value;
  bind(run: Run, target: Node, value: Value, scope: Scope): void;
  call(run: Run, callee: Value, given: Arguments, span: Span, self?: Value): Value;
}

export interface Frame {
  node: FunctionShape | undefined;
  given: Value[];
  result: Value | undefined;
  returns: number;
  breaks: number;
  isRecursive: boolean;
  /** What a recursive call with the same arguments is taken to return. */
  assumed: Value | undefined;
  /** What a generator or comprehension has made so far. */
  yielded: ((value: Value) => void) | undefined;
}

export const frameOf = (node?: FunctionShape, given: Value[] = []): Frame => ({
  node,
  given,
  result: undefined,
  returns: 0,
  breaks: 0,
  isRecursive: false,
  assumed: undefined,
  yielded: undefined,
});

const BASE_STEPS = 60_000;
const STEPS_PER_CHARACTER = 8;

export class Run {
  readonly state: State;
  readonly pending: Pending;
  readonly top = new Scope(undefined, []);
  readonly folder = new Variable();
  readonly environment: Table = table([], "environment");
  readonly frames: Frame[] = [frameOf()];
  /** Values of the library that the code may change, such as its arguments. */
  readonly kept = new Map<string, Value>();
  /** The functions being followed because they were handed on. */
  readonly escaping = new Set<FunctionShape | string>();
  /** What `from … import *` has brought in. */
  readonly starred: Value[] = [];
  /** Counts effects, to tell whether a callback has any. */
  effects = 0;
  /** All that the code has thrown. */
  readonly thrown = unknown();
  /** Counts calls of async functions, to tell whether a call started one. */
  asyncCalls = 0;
  /** In a callback's first run, when a name that it uses may not be set yet. */
  isEarly = false;
  /** Inside evaluated text, the call that holds it. */
  holder: Span | undefined = undefined;
  /** Below this many steps, loops are no longer followed item by item. */
  readonly reserve: number;
  private waiting: (() => void)[] | undefined = [];

  constructor(
    readonly dialect: Dialect,
    readonly recorder: EffectRecorder,
    readonly interpreter: Interpreter,
    length: number,
  ) {
    this.state = new State(BASE_STEPS + length * STEPS_PER_CHARACTER);
    this.pending = new Pending(this.state);
    this.reserve = this.state.steps / 2;
    this.state.preset(this.folder, text(recorder.folder));
  }

  get isPython(): boolean {
    return this.dialect.name === "python";
  }

  get frame(): Frame {
    return this.frames.at(-1) as Frame;
  }

  /** A name of the outermost scope. Until the code sets it, it is the library's. */
  global(name: string): Variable {
    let variable = this.top.variables.get(name);
    if (variable) return variable;
    variable = new Variable(0);
    this.top.variables.set(name, variable);
    if (this.dialect.library.has(name)) this.state.preset(variable, library(name));
    return variable;
  }

  doubt(span: Span, fields: readonly EffectField[] = EFFECT_FIELDS): void {
    this.effects++;
    this.recorder.doubt("inline-code", fields, span);
  }

  /** The result of `work` for any one of the value's options. */
  each(value: Value, work: (one: Single) => Value | undefined): Value {
    if (value.kind !== "either") return work(value) ?? NOTHING;
    this.state.spend(value.options.length);
    return either(value.options.map((one) => this.state.perhaps(() => work(one))));
  }

  repeat(span: Span, work: () => void): Round {
    const round = this.state.repeat(work);
    if (!round.hasSettled) this.doubt(span);
    return round;
  }

  /** For code that runs at an unknown time: it is followed now, when what it reads changes, and at the end. */
  later(span: Span, work: () => Value, isRepeated = true): Value {
    const { effects, isEarly, state, waiting, pending } = this;
    let result: Value | undefined;
    const follow = (): Round => {
      const once = (): void => {
        result = join(result, work());
      };
      const { isEarly } = this;
      this.isEarly = this.waiting !== undefined;
      const round = state.round(isRepeated ? () => this.repeat(span, once) : once);
      this.isEarly = isEarly;
      for (const variable of round.assigned) variable.isShared = true;
      return round;
    };
    const round = follow();
    const first = result ?? NOTHING;
    // What a callback without effects only reads may go on changing: its last run sees the outcome.
    if (this.effects > effects) for (const variable of round.inputs.keys()) variable.isShared = true;
    if (this.effects > effects) state.sharedAt = now();
    if (isEarly || pending.isCatchingUp || !waiting) return first;
    waiting.push(work);
    const writes = round.assigned.size > 0 || round.changedKnown;
    if (writes || isTelling(first))
      pending.add(round, writes, () => {
        // It runs beside the calls that are under way, not inside them.
        const underWay = this.frames.splice(1);
        const next = follow();
        this.frames.push(...underWay);
        if (result && isTelling(first) && !covers(first, result)) this.doubt(span);
        return next;
      });
    return first;
  }

  finish(span: Span): void {
    const waiting = this.waiting ?? [];
    this.waiting = undefined;
    this.repeat(span, () => {
      for (const work of waiting) this.state.perhaps(work);
    });
  }
}

/** A call to the library. */
export class Call {
  constructor(
    readonly run: Run,
    readonly given: Arguments,
    readonly span: Span,
    readonly self: Value = NOTHING,
    readonly name = "",
  ) {}

  /** The argument at a position, or of a name. */
  at(position: number, name?: string): Value | undefined {
    const { positional, named, more, moreNamed } = this.given;
    const found = positional[position] ?? (name === undefined ? undefined : named?.get(name));
    if (found) return found;
    const vague = [position < 0 ? undefined : more, name === undefined ? undefined : moreNamed];
    return vague.some(Boolean) ? either([...vague, NOTHING]) : undefined;
  }

  get first(): Value {
    return this.at(0) ?? this.all[0] ?? NOTHING;
  }

  /** A named argument, or in JavaScript a field of the options at `position`. */
  option(name: string, position = -1): Value | undefined {
    if (this.run.isPython) return this.at(position, name);
    const found = optionsOf(this.at(position) ?? NOTHING).map((one) => {
      if (one.kind === "table") return one.rest ? join(one.fields.get(name), one.rest.value) : one.fields.get(name);
      return one.kind === "unknown" ? one : undefined;
    });
    return found.some(Boolean) ? either(found.map((value) => value ?? NOTHING)) : undefined;
  }

  get all(): Value[] {
    const { positional, named, more, moreNamed } = this.given;
    if (!named && !more && !moreNamed) return positional;
    return [...positional, ...(named?.values() ?? []), more, moreNamed].filter((value) => value !== undefined);
  }

  /** The same call, with other arguments. */
  with(positional: Value[], self = this.self): Call {
    return new Call(this.run, { ...this.given, positional }, this.span, self, this.name);
  }

  /** The arguments after the first few. */
  after(count: number): Arguments {
    return { ...this.given, positional: this.given.positional.slice(count) };
  }

  invoke(callee: Value, given: Arguments | Value[], self?: Value): Value {
    const { run, span } = this;
    return run.interpreter.call(run, callee, Array.isArray(given) ? { positional: given } : given, span, self);
  }

  doubt(fields?: readonly EffectField[]): void {
    this.run.doubt(this.span, fields);
  }
}
