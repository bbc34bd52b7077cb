// Program models, written out in full on first use. Models come in a thousand shapes, and code that
// reads objects of one shape runs several times faster.
import { modelNamed } from "../../programs/catalog.js";
import { flagTable } from "../../programs/flag-table.js";
import type { Condition, FlagModel, OperandSlot, ProgramModel, Role, Use, Uses } from "../../programs/model.js";
import { isExact } from "../marks.js";
import { RUNS_FILE, RUNS_WORDS } from "./roles.js";

export interface PreparedUse extends Use {
  /** Its role takes the word and all after it, or runs a file. */
  runsWords: boolean;
  runsFile: boolean;
  /** It acts on the word as it is given. */
  isDirect: boolean;
}

export interface Flag {
  names: readonly string[];
  /** For each word that it takes. */
  values: (readonly PreparedUse[])[];
  attached: boolean;
  last: boolean;
  arity: FlagModel["arity"];
  anywhere: boolean;
}

export interface Slot extends Condition, Pick<OperandSlot, "takes" | "default"> {
  uses: readonly PreparedUse[];
  many: boolean;
}

export interface Model
  extends Omit<ProgramModel, "switches" | "options" | "flags" | "operands" | "stdin" | "environment"> {
  /** Empty for a program without a model. */
  name: string;
  flags: ReadonlyMap<string, Flag>;
  slots: readonly Slot[];
  effects: readonly PreparedUse[];
  stdin: readonly PreparedUse[];
  environment: { name: string; uses: readonly PreparedUse[] }[];
  /** The subcommands that have been used, by their own names. */
  usedSubcommands: Map<string, Model> | undefined;
  openFlags: boolean;
  /** Some operand may begin a command, or a script's own words. */
  takesRest: boolean;
  /** Some flag counts `anywhere`. */
  hasLateFlags: boolean;
  /** No slot has a condition or picks its words. */
  hasFixedSlots: boolean;
}

const prepared = new WeakMap<ProgramModel, Model>();

function inFull(given: Role | Use): PreparedUse {
  const { as, when, unless, match, except, after, value, split, under, local, unknown, tree, within }: Use =
    typeof given === "string" ? { as: given } : given;
  const [runsWords, runsFile] = [RUNS_WORDS.has(as), RUNS_FILE.has(as)];
  const isDirect = (after ?? split ?? match ?? except ?? value ?? under) === undefined;
  return {
    when,
    unless,
    as,
    match,
    except,
    after,
    value,
    split,
    under,
    local,
    unknown,
    tree,
    within,
    runsWords,
    runsFile,
    isDirect,
  };
}

export const usesOf = (uses: Uses = []): readonly PreparedUse[] =>
  (typeof uses === "string" || "as" in uses ? [uses] : uses).map(inFull);

const flagOf = ({
  names,
  value,
  values,
  attached = false,
  last = false,
  arity,
  anywhere = false,
}: FlagModel): Flag => ({
  names,
  values: (values ?? (value ? [value] : [])).map((uses) => usesOf(uses)),
  attached,
  last,
  arity,
  anywhere,
});

function flagsOf(model: ProgramModel): Map<string, Flag> {
  const made = new Map<FlagModel, Flag>();
  const flags = new Map<string, Flag>();
  for (const [spelling, flag] of flagTable(model)) {
    if (!made.has(flag)) made.set(flag, flagOf(flag));
    flags.set(spelling, made.get(flag) as Flag);
  }
  return flags;
}

function slotsOf({ operands = [] }: ProgramModel): Slot[] {
  const slots: readonly OperandSlot[] = typeof operands === "string" ? [{ use: operands, many: true }] : operands;
  return slots.map(({ when, unless, use, many = false, takes, default: standIn }) => ({
    when,
    unless,
    uses: usesOf(use),
    many,
    takes,
    default: standIn,
  }));
}

export function prepare(model: ProgramModel): Model {
  const known = prepared.get(model);
  if (known) return known;
  const slots = slotsOf(model);
  const made: Model = {
    name: model.names[0] ?? "",
    names: model.names,
    syntax: model.syntax,
    flags: flagsOf(model),
    numericFlags: model.numericFlags,
    openFlags: model.openFlags === true || model.opaque === true,
    slots,
    subcommands: model.subcommands,
    usedSubcommands: undefined,
    sharesFlags: model.sharesFlags,
    effects: usesOf(model.effects),
    stdin: usesOf(model.stdin),
    environment: Object.entries(model.environment ?? {}).map(([name, uses]) => ({ name, uses: usesOf(uses) })),
    transfer: model.transfer,
    opaque: model.opaque,
    remote: model.remote,
    clearsEnvironment: model.clearsEnvironment,
    takesRest: slots.some(({ uses }) => uses.some(({ runsWords, runsFile }) => runsWords || runsFile)),
    hasLateFlags: model.flags?.some(({ anywhere }) => anywhere) === true,
    hasFixedSlots: slots.every(({ when, unless, takes }) => (when ?? unless ?? takes) === undefined),
  };
  prepared.set(model, made);
  return made;
}

export function subcommandOf(model: Model, name: string): Model | undefined {
  const used = model.usedSubcommands?.get(name);
  if (used) return used;
  const found = model.subcommands && isExact(name) ? modelNamed(model.subcommands, name) : undefined;
  const subcommand = found && prepare(found);
  if (subcommand?.name === name)
    model.usedSubcommands = (model.usedSubcommands ?? new Map()).set(subcommand.name, subcommand);
  return subcommand;
}

export const startsCommand = ({ runsFile, runsWords, as }: PreparedUse): boolean =>
  runsFile || runsWords || as === "command";
