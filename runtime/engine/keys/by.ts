import type { Activity } from "../activity/activity.js";
import type { CallSubject, Subject } from "../activity/subject.js";
import { namesProgram } from "../commands/match.js";
import { cached } from "../memo.js";
import { bySign, type KeyTest } from "./key-test.js";
import { isSurely } from "./surely.js";

const globsOf = bySign((text) => [text]);

export const by: KeyTest<string[]> = {
  standsAlone: true,
  keeps(entries, subject, _, activity) {
    const { wanted, excused } = globsOf(entries);
    const isWanted =
      wanted.length === 0 ||
      (subject.guess === "doubt" ? mayRun(wanted, activity) : namesProgram(wanted, programsOf(subject)));
    return isWanted && (excused.length === 0 || !isSurelyBy(excused, subject, activity));
  },
  keepsInCalls: (_, calls) => calls.length > 0,
  keepsInRawText(entries, _, activity) {
    const { wanted } = globsOf(entries);
    return wanted.length === 0 || mayRun(wanted, activity);
  },
  surelyHolds(entries, subject, activity) {
    const { wanted } = globsOf(entries);
    return wanted.length === 0 || isSurelyBy(wanted, subject, activity);
  },
};

function programsOf(subject: Subject): readonly string[] {
  if (subject.kind === "call") return subject.names;
  const isRedirect = subject.kind === "path" && subject.redirect;
  return isRedirect ? [subject.by, subject.field === "reads" ? "<" : ">"] : [subject.by];
}

function spelledPrograms(activity: Activity): { names: string[]; answers: Map<string[], boolean> } {
  const words = (activity.guesses.wholeCommand().on("exec") as CallSubject[]).flatMap(({ names }) => names);
  const arrows = [">", "<"].filter((arrow) => activity.text.includes(arrow));
  return { names: [...new Set([...words, ...arrows])], answers: new Map() };
}

/** Who acts on a guess is not known: it may be any program that the command spells. */
function mayRun(programs: string[], activity: Activity): boolean {
  const { names, answers } = activity.once(spelledPrograms);
  return cached(answers, programs, () => namesProgram(programs, names));
}

const isSurelyBy = (programs: string[], subject: Subject, activity: Activity): boolean =>
  isSurely((found) => namesProgram(programs, programsOf(found)), subject, activity);
