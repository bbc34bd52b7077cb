import type { AnyEffect } from "../../../grammar/effects/types.js";
import { PRINTERS } from "../../../grammar/programs/places.js";
import type { Activity } from "../activity/activity.js";
import type { CallSubject } from "../activity/subject.js";
import type { KeyTest } from "./key-test.js";

/** The calls whose output reaches the agent: at once, or through a program that prints what it is given. */
function printedCalls(activity: Activity): Set<unknown> {
  const printed = new Set<unknown>();
  const sourcesOf = (id: AnyEffect): AnyEffect[] => activity.flowsInto(id).map(({ from }) => from);
  for (const { id, by, target } of activity.found("exec") as CallSubject[]) {
    if (!id || !target().call.printsToAgent) continue;
    printed.add(id);
    if (!PRINTERS.has(by)) continue;
    const sources = sourcesOf(id);
    // What `curl` prints is the server's answer, not the token that it was given.
    const used = new Set(sources.filter((from) => "program" in from && !PRINTERS.has(from.program)).flatMap(sourcesOf));
    for (const from of sources) if (!used.has(from)) printed.add(from);
  }
  return printed;
}

/** Such a guess leaves the answer to the found call. Its words may run on past the `)` of a substitution. */
function repeatsCall(guess: CallSubject, activity: Activity): boolean {
  const { call, foundCall } = guess.target();
  const isStart = ({ by, span, target }: CallSubject): boolean => {
    const { args } = target().call;
    const isSame = by === guess.by && args.length > 1 && args.every((word, at) => word === call.args[at]);
    return isSame && activity.text.startsWith(")", span?.[1]);
  };
  return foundCall?.() !== undefined || (activity.found("exec") as CallSubject[]).some(isStart);
}

export const printed: KeyTest<boolean> = {
  keeps(wanted, subject, _, activity) {
    if (subject.kind !== "call") return true;
    if (subject.guess) return !repeatsCall(subject, activity);
    return wanted === activity.once(printedCalls).has(subject.id);
  },
  surelyHolds: (_, subject) => subject.kind === "call" && !subject.guess,
};
