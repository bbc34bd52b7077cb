// An unknown word may be a flag, a subcommand, several words or none. That is doubt on what the model can do with such.
import type { Condition } from "../../programs/model.js";
import { isExact } from "../marks.js";
import { baseName } from "../paths.js";
import { writtenAt } from "../record/contents.js";
import { hint } from "../record/doubts.js";
import { absolutePath } from "../record/files.js";
import type { Arg, Shell } from "../state/shell.js";
import { EFFECT_FIELDS, type EffectField, type Span } from "../types.js";
import type { Ambiguity, Arguments, UnknownWord } from "./arguments.js";
import type { Invocation } from "./invocation.js";
import type { PreparedUse } from "./prepared.js";
import { FIELDS_FED } from "./roles.js";
import { openSlots } from "./slots.js";

const fieldsFed = (uses: readonly PreparedUse[]): EffectField[] => [
  ...new Set(uses.flatMap(({ as }) => FIELDS_FED[as])),
];

/** What one more flag could bring about: by its own value, by what it turns on, or by moving the operands along. */
function reachOfFlags(args: Arguments): EffectField[] {
  const { models, model } = args;
  const mayHold = ({ unless }: Condition): boolean => !unless?.some((name) => name.startsWith("-") && args.has(name));
  const uses = [...model.effects, ...model.stdin].filter(
    ({ when, unless, value }) => when ?? unless ?? value?.includes("{-"),
  );
  for (const slot of model.slots) if (mayHold(slot)) uses.push(...slot.uses);
  for (const owner of models.slice(models.findLastIndex((one) => one !== model && one.sharesFlags === false) + 1))
    for (const { values } of owner.flags.values()) for (const value of values) uses.push(...value);
  // A name changes nothing that is run, and rules see the known ones wherever they stand.
  const fields = fieldsFed(uses.filter((use) => use.as !== "word" && mayHold(use)));
  return model.transfer?.remote ? [...fields, "net_dst"] : fields;
}

/** The other slots that a word's pieces may fill. `own` are the uses of the place that it was given. */
function reachOfOperands(args: Arguments, own: readonly PreparedUse[] | undefined): EffectField[] {
  const slots = openSlots(args);
  const at = slots.findIndex(({ uses }) => uses === own);
  const others = slots.filter(({ uses, many }, index) => uses !== own && (index > at || many));
  return fieldsFed(others.flatMap(({ uses }) => uses).filter((use) => args.holds(use)));
}

/** As in `touch ./--in-place; sed s/a/b/ *`. */
const matchesFlag = (shell: Shell, { text }: Arg): boolean =>
  shell.written.size > 0 &&
  !isExact(text.slice(0, 1)) &&
  writtenAt(shell, absolutePath(shell, text), false).some((path) => baseName(path).startsWith("-"));

const isExpanded = ({ word }: Arg): boolean =>
  word?.parts.every(({ type }) => type === "literal" || type === "quoted") !== true;

/** The words before `first` whose meaning no later flag changes: plain values of flags, and sentences of data. */
function settledWords({ shell, args, words }: Invocation, first: Arg): Span[] {
  // Such words have no place of their own in the command.
  if (shell.frame.origin.holder || words.some(({ word }) => !word)) return [];
  const isPlain = ({ when, unless }: PreparedUse): boolean => !when && !unless;
  const values = args.placed.filter(({ isOperand, uses }) => !isOperand && uses.every(isPlain));
  const settled = new Set(values.map(({ arg }) => arg.whole ?? arg));
  const isProse = ({ shown, text }: Arg): boolean => shown === "" && /\s/.test(text);
  return words
    .filter((word) => word.span[1] <= first.span[0] && (settled.has(word) || isProse(word)))
    .map(({ span }) => span);
}

export function weighUnknownWords(call: Invocation, { unknown, patterns }: Ambiguity): void {
  const { shell, args, words } = call;
  // The project's own code may do anything in any case, so the words that a flag could take are only guesses.
  if (args.isOn(args.model.opaque)) {
    if (unknown.some(({ mayBeFlag }) => mayBeFlag)) for (const arg of args.operands) call.guess(arg);
    return;
  }
  for (const at of patterns) {
    const arg = words[at] as Arg;
    if (matchesFlag(shell, arg)) call.doubt(arg, "unresolved-word", reachOfFlags(args));
  }
  if (unknown.length === 0) return;
  const ofFlags = unknown.some(({ mayBeFlag }) => mayBeFlag) ? reachOfFlags(args) : [];
  const places = new Map(args.placed.map(({ arg, uses }) => [arg, uses]));
  let settled = settledWords(call, (unknown[0] as UnknownWord).arg);
  for (const { arg, mayBeFlag, mayBeSubcommand } of unknown) {
    if (arg.spread) call.doubt(arg, "unresolved-word", reachOfOperands(args, places.get(arg)));
    const fields = mayBeSubcommand ? EFFECT_FIELDS : mayBeFlag ? ofFlags : [];
    shell.record.doubt("unresolved-word", fields, arg.span, undefined, settled);
    if (fields.length > 0) hint(shell, arg, "value", call.by);
    // Done once, since a call may have thousands of unknown words and of operands.
    if (fields.length > 0) settled = [];
  }
  // The fallback cannot work out the values of the operands that such a flag might act on.
  if (ofFlags.length > 0) for (const arg of args.operands) if (isExpanded(arg)) hint(shell, arg, "value", call.by);
}
