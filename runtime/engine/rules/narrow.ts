// What takes a hit away inside a rule: `ops`, `tree`, `loaded`, `by`, `remote` and `!` entries.

import { baseName } from "../../../grammar/effects/paths.js";
import type { EffectField } from "../../../grammar/effects/types.js";
import type { Activity } from "../activity/activity.js";
import { type CallSubject, encloses, type Subject } from "../activity/subject.js";
import { namesProgram } from "../commands/match.js";
import type { Matchers } from "../compiled.js";
import { dequoted } from "../guesses/words.js";
import { coversHost, readHostEntry } from "../hosts/match.js";
import { memo } from "../memo.js";
import { isTree, parsePathGlobs } from "../paths/glob.js";
import { covers, type Hit } from "../paths/match.js";
import { isPositive } from "./lookup.js";

const bySign = <Entry>(parse: (text: string) => Entry[]) =>
  memo((entries: string[]) => ({
    wanted: entries.filter(isPositive).flatMap(parse),
    excused: entries.flatMap((entry) => (isPositive(entry) ? [] : parse(entry.slice(1)))),
  }));

export const pathEntries = bySign(parsePathGlobs);
export const hostEntries = bySign((text) => [readHostEntry(text)]);
export const programEntries = bySign((text) => [text]);

/** The hit stands: nothing in `matchers` narrows it away or excuses it. */
export function keepsHit(matchers: Matchers, subject: Subject, hit: Hit, activity: Activity): boolean {
  const { ops, tree, loaded, by, remote, paths, hosts } = matchers;
  const isDoubtful = subject.guess === "doubt";
  if (ops && subject.field === "writes" && !ops.some((op) => subject.kind === "path" && op === subject.op))
    return false;
  if (tree !== undefined && subject.kind === "path" && tree !== isTree(subject.target)) return false;
  if (loaded !== undefined && subject.field === "reads" && loaded !== isSurely(isLoaded, subject, activity))
    return false;
  if (remote !== undefined && !isDoubtful && remote !== Boolean(subject.remote)) return false;
  if (paths && subject.kind === "path") {
    if (pathEntries(paths).excused.some((glob) => covers(glob, subject.target, activity.anchors, hit))) return false;
  }
  if (hosts && subject.kind === "host") {
    if (hostEntries(hosts).excused.some((entry) => coversHost(entry, subject.target))) return false;
  }
  if (!by) return true;
  const { wanted, excused } = programEntries(by);
  if (wanted.length > 0 && !(isDoubtful ? mayRun(wanted, activity) : namesProgram(wanted, programsOf(subject))))
    return false;
  return excused.length === 0 || !isSurelyBy(excused, subject, activity);
}

/** As `keepsHit`, for a hit in the raw text of a command in doubt. */
export function keepsRawHit({ ops, by }: Matchers, field: EffectField, activity: Activity): boolean {
  if (ops && field === "writes") {
    const spelled = activity.wholeCommand().source.input.ops;
    if (!ops.some((op) => op === "write" || spelled.includes(op))) return false;
  }
  const wanted = by ? programEntries(by).wanted : [];
  return wanted.length === 0 || mayRun(wanted, activity);
}

function programsOf(subject: Subject): readonly string[] {
  if (subject.kind === "call") return subject.names;
  const isRedirect = subject.kind === "path" && subject.redirect;
  return isRedirect ? [subject.by, subject.field === "reads" ? "<" : ">"] : [subject.by];
}

function spelledPrograms(activity: Activity): { names: string[]; answers: Map<string[], boolean> } {
  const words = (activity.wholeCommand().on("exec") as CallSubject[]).flatMap(({ names }) => names);
  const arrows = [">", "<"].filter((arrow) => activity.text.includes(arrow));
  return { names: [...new Set([...words, ...arrows])], answers: new Map() };
}

/** Who acts on a guess is not known: it may be any program that the command spells. */
function mayRun(programs: string[], activity: Activity): boolean {
  const { names, answers } = activity.once(spelledPrograms);
  if (!answers.has(programs)) answers.set(programs, namesProgram(programs, names));
  return answers.get(programs) === true;
}

const isLoaded = (subject: Subject): boolean => subject.kind === "path" && subject.loaded === true;

export const isSurelyBy = (programs: string[], subject: Subject, activity: Activity): boolean =>
  isSurely((found) => namesProgram(programs, programsOf(found)), subject, activity);

/** For an excuse. It holds for a guess from doubt only if each mention is the operand of an effect for which it holds. */
function isSurely(holds: (found: Subject) => boolean, subject: Subject, activity: Activity): boolean {
  if (subject.guess !== "doubt") return holds(subject);
  if (subject.kind === "call" || !subject.span) return false;
  const name = subject.kind === "path" ? baseName(subject.path) : subject.target.host;
  const { hints } = activity.inspection;
  const { span } = subject;
  // A word that a program only reads is a guessed write too, and is still that program's word.
  const fields: EffectField[] = subject.field === "writes" ? ["writes", "reads"] : [subject.field];
  const owners = fields.flatMap((field) => activity.foundAt(field, span)).filter((found) => encloses(found.span, span));
  if (owners.length === 0 || !owners.every(holds)) return false;
  if (activity.doubtsAt(span).length > 0 || hints.some(({ text }) => text.includes(name))) return false;
  const operands = fields
    .flatMap((field) => activity.found(field))
    .filter((found) => {
      const isSame = found.kind !== "call" && found.typed === (owners[0] as typeof found).typed;
      return isSame && holds(found) && activity.text.slice(...(found.span ?? [0, 0])).includes(name);
    });
  const mentions = dequoted(activity.text).toLowerCase().split(name.toLowerCase()).length - 1;
  return mentions <= new Set(operands.map((operand) => operand.span?.[0])).size;
}
