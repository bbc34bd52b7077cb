// Gives each operand the slot that the model has for it.

import { type Arg, argOf } from "../state/shell.js";
import { NO_SOURCES } from "../state/value.js";
import type { Span } from "../types.js";
import { type Arguments, placedArg } from "./arguments.js";
import { type Slot, startsCommand } from "./prepared.js";
import { finds } from "./regexes.js";

export const openSlots = (args: Arguments): readonly Slot[] =>
  args.model.hasFixedSlots ? args.model.slots : args.model.slots.filter((slot) => args.holds(slot));

const takesTheRest = (args: Arguments, { uses }: Slot): boolean =>
  uses.some((one) => (one.runsWords || one.runsFile) && !one.match && args.holds(one));

const claims = (slot: Slot, arg: Arg): boolean => slot.takes !== undefined && finds(slot.takes, arg.text);

/** True if `arg`, as the next operand, is where a command or a script's own words begin. */
export function startsTheRest(args: Arguments, arg: Arg): boolean {
  if (!args.model.takesRest) return false;
  const slots = openSlots(args);
  const restAt = slots.findIndex((slot) => takesTheRest(args, slot));
  if (restAt < 0) return false;
  const isFree = (operand: Arg): boolean => !slots.some((slot, at) => at !== restAt && claims(slot, operand));
  if (!isFree(arg)) return false;
  const rest = slots[restAt] as Slot;
  if (rest.takes !== undefined) return claims(rest, arg);
  return (
    args.operands.filter(isFree).length >= slots.slice(0, restAt).filter(({ takes }) => takes === undefined).length
  );
}

/** `rest` is what `startsTheRest` set apart. */
export function fillSlots(args: Arguments, rest: readonly Arg[], span: Span): void {
  const slots = openSlots(args);
  const { operands, model } = args;
  const filled: Slot[] = [];
  const place = (slot: Slot, at: number): void => {
    if (!filled.includes(slot)) filled.push(slot);
    const after = slot.many || !slot.uses.some(startsCommand) ? undefined : operands.slice(at + 1);
    args.placed.push(placedArg(operands[at] as Arg, slot.uses, true, at > 0 ? operands[at - 1] : undefined, after));
  };

  const restSlot = model.takesRest ? slots.find((slot) => takesTheRest(args, slot)) : undefined;
  const ordered = model.hasFixedSlots ? slots : slots.filter(({ takes }) => takes === undefined);
  const free: number[] = [];
  for (let at = 0; at < operands.length; at++) {
    const wants = (slot: Slot): boolean =>
      slot !== restSlot && (slot.many || !filled.includes(slot)) && claims(slot, operands[at] as Arg);
    const slot = ordered.length < slots.length ? slots.find(wants) : undefined;
    if (slot) place(slot, at);
    else free.push(at);
  }

  const manyAt = ordered.findIndex(({ many }) => many);
  const leading = manyAt < 0 ? ordered.length : manyAt;
  const trailing =
    manyAt < 0 || restSlot ? 0 : Math.min(ordered.length - manyAt - 1, Math.max(0, free.length - leading));
  free.forEach((at, index) => {
    const fromEnd = free.length - index;
    const slotAt = index < leading ? index : fromEnd <= trailing ? ordered.length - fromEnd : manyAt;
    const slot = slotAt < 0 ? undefined : ordered[slotAt];
    if (slot) place(slot, at);
    else args.strays.push(operands[at] as Arg);
  });

  if (restSlot && rest.length > 0) {
    filled.push(restSlot);
    args.placed.push(placedArg(rest[0] as Arg, restSlot.uses, true, undefined, rest.slice(1)));
  }
  for (const slot of slots) {
    if (slot.default !== undefined && !filled.includes(slot) && !args.onlyAsksForHelp)
      args.placed.push(placedArg(argOf(slot.default, NO_SOURCES, span), slot.uses, true));
  }
}
