// The packages that a call names.

import { flagValues, hasFlag, wordsAfter } from "../effects/call-words.js";
import type { Call } from "../effects/inspection.js";
import { isKnown, UNKNOWN } from "../effects/marks.js";
import { findModel } from "../programs/catalog.js";
import type { ProgramModel } from "../programs/model.js";
import { PACKAGE_WORDS, type PackageWords, type Registry } from "../programs/package-words.js";
import { isAddress, packageName, starterOf } from "./names.js";

export interface NamedPackage {
  registry: Registry;
  /** Undefined if it is not known. */
  name: string | undefined;
}

/** A program whose name is not known may be any installer. */
export function packageWordsOf([name = ""]: readonly string[], team: readonly ProgramModel[]): readonly PackageWords[] {
  if (!isKnown(name)) return [...PACKAGE_WORDS.values()].flat().filter(({ after }) => after);
  return [...(PACKAGE_WORDS.get(name) ?? []), ...(findModel(name, team)?.packages ?? [])];
}

/** Between two requirements, not inside one's versions or extras. */
const BETWEEN_REQUIREMENTS = /,(?=\s*[a-z\d])(?![^[\]]{0,200}\])/i;

function wordsIn(call: Call, { after, operands, flags, unless, match, starter, registry }: PackageWords): string[] {
  const rest = wordsAfter(call, after);
  if (!rest) return [];
  // An unknown word in a subcommand's place may hold the packages too.
  const isOpen = !call.args.slice(0, call.args.length - rest.length).every(isKnown) && call.names.every(isKnown);
  const taken =
    !operands || operands === "lists" || hasFlag(call, unless) ? [] : operands === "first" ? rest.slice(0, 1) : rest;
  const named = taken
    .filter((word) => !word.startsWith("-"))
    .filter((word) => !match || !isKnown(word) || new RegExp(match).test(word));
  const given = flagValues(call, flags).flatMap((word) =>
    registry === "pip" ? word.split(BETWEEN_REQUIREMENTS) : word,
  );
  return [...(starter ? named.map(starterOf) : named), ...given, ...(isOpen ? [UNKNOWN] : [])];
}

/** A file of packages is not opened. It counts as its address, which no glob for names excuses. */
function listsIn(call: Call, { after, operands, lists, registry }: PackageWords): NamedPackage[] {
  const rest = wordsAfter(call, after);
  if (!rest) return [];
  return [...(operands === "lists" ? rest : []), ...flagValues(call, lists)].map((file) => {
    if (!isKnown(file)) return { registry, name: undefined };
    return { registry, name: isAddress(file) ? file : `file:${file.replace(/^(?:\.\/+)+/, "")}` };
  });
}

/** The flags by which a call takes packages beside its operands. */
export const packageFlagsOf = (call: Call): string[] =>
  packageWordsOf(call.names, []).flatMap(({ after, flags = [], lists = [] }) =>
    wordsAfter(call, after) ? [...flags, ...lists] : [],
  );

export function packagesOf(call: Call, team: readonly ProgramModel[]): NamedPackage[] {
  return packageWordsOf(call.names, team).flatMap((words) => [
    ...wordsIn(call, words).flatMap((word): NamedPackage[] => {
      const { registry } = words;
      // Even a version may turn out to be an alias or an address, and a pattern any file's name.
      if (!isKnown(word) || /^[^@<>=~![]*[*?]/.test(word)) return [{ registry, name: undefined }];
      const name = packageName(registry, word);
      return name === undefined ? [] : [{ registry, name }];
    }),
    ...listsIn(call, words),
  ]);
}
