// The keys that are true or false.
import type { Subject } from "../activity/subject.js";
import { isTree } from "../paths/glob.js";
import type { KeyTest } from "./key-test.js";
import { isSurely } from "./surely.js";

export const tree: KeyTest<boolean> = {
  excusesText: true,
  keeps: (wanted, subject) => subject.kind !== "path" || wanted === isTree(subject.target),
};

export const glob: KeyTest<boolean> = {
  // A guess has `*` for an unknown part too, which is one name.
  keeps: (wanted, subject) =>
    subject.kind !== "path" || wanted === (subject.target.glob && (!subject.guess || subject.typed.includes("*"))),
};

export const emptied: KeyTest<boolean> = {
  keeps: (wanted, subject) => subject.kind !== "path" || wanted === (subject.emptied === true),
};

/** Only the guess goes. What is found in the script, and doubt in one that the agent wrote, still count. */
export const handed: KeyTest<boolean> = {
  keeps: (wanted, { guess, id }, _, { inspection }) =>
    wanted === (guess === "argument" && id !== undefined && inspection.scriptRuns?.has(id) === true),
};

const isLoaded = (subject: Subject): boolean => subject.kind === "path" && subject.loaded === true;

export const loaded: KeyTest<boolean> = {
  keeps: (wanted, subject, _, activity) =>
    subject.field !== "reads" || wanted === isSurely(isLoaded, subject, activity),
};

export const remote: KeyTest<boolean> = {
  keeps: (wanted, subject) => subject.guess === "doubt" || wanted === Boolean(subject.remote),
  // The text of `ssh host '…'` lies in ssh's own call too. The line of each call is tried by itself.
  keepsInCalls: (wanted, calls) =>
    calls.length > 0 ? calls.every((call) => Boolean(call.remote) === wanted) : !wanted,
  surelyHolds: (wanted, subject) => !wanted || Boolean(subject.remote),
};
