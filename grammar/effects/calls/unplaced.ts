// Words that a model has no place for: a guess where its flags are open, and doubt elsewhere.
import { isExact, isKnown } from "../marks.js";
import type { Arg } from "../state/shell.js";
import { EFFECT_FIELDS, type EffectField } from "../types.js";
import type { Arguments, GivenFlag } from "./arguments.js";
import type { Invocation } from "./invocation.js";
import { FIELDS_FED } from "./roles.js";
import { weighUnknownWords } from "./unknown-words.js";

/** The fields that such a word might affect. */
function reachOf({ model, models }: Arguments): readonly EffectField[] {
  if (model.subcommands) return EFFECT_FIELDS;
  const flags = [...model.flags.values()].flatMap(({ values }) => values);
  const all = [...flags, ...model.slots.map(({ uses }) => uses), model.effects, model.stdin].flat();
  const reached = new Set(all.flatMap(({ as }) => FIELDS_FED[as]));
  if (model.transfer?.remote) reached.add("net_dst");
  if (models.length > 1 || reached.size === 0) reached.add("exec");
  return EFFECT_FIELDS.filter((arg) => reached.has(arg));
}

const isUnlisted = ({ model }: GivenFlag): boolean => model === undefined;

export function doubtUnplacedWords(call: Invocation): void {
  const { strays, flags, model, operands } = call.args;
  if (call.args.ambiguity) weighUnknownWords(call, call.args.ambiguity);
  if (strays.length > 0 || flags.some(isUnlisted) || (model.subcommands && operands.length > 0)) weigh(call);
}

function weigh(call: Invocation): void {
  const { args } = call;
  const { subcommands, openFlags } = args.model;
  let reach: readonly EffectField[] | undefined;
  const doubt = (arg: Arg, fields?: readonly EffectField[]): void => {
    reach ??= reachOf(args);
    call.doubt(arg, isKnown(arg.text) ? "unknown-flag" : "unresolved-word", fields ?? reach);
  };
  for (const { model, owner, arg, values } of args.flags) {
    if (model) continue;
    // Before a subcommand, a flag may change anything that the program does.
    if (!openFlags && !call.opaque) doubt(arg, owner === args.model ? undefined : EFFECT_FIELDS);
    else for (const value of values) call.guess(value);
  }
  const first = subcommands && args.operands[0];
  if (first && !isExact(first.text)) call.doubt(first, "unresolved-word");
  for (const arg of args.strays) {
    if (call.opaque) call.guess(arg);
    else if (arg === first && isKnown(arg.text)) call.doubt(arg, "unknown-program");
    else doubt(arg);
  }
}
