import type { Call } from "../../../grammar/effects/inspection.js";
import { parentOf } from "../../../grammar/effects/paths.js";
import type { ExecEffect } from "../../../grammar/effects/types.js";
import { TOOL_FOLDER } from "../../../grammar/programs/places.js";
import type { Subject } from "../activity/subject.js";
import { fits } from "../commands/words.js";
import { bySign, type KeyTest, type TargetIndex } from "./key-test.js";

const globsOf = bySign((text) => [text]);

/** Deeper than this, a word is a name. */
const MOST_WORDS = 4;

/** It has no model, and is installed: the project's own script or build, run by its path, is opaque instead. */
function unknownCall(subject: Subject): Call | undefined {
  if (subject.kind !== "call" || subject.guess) return undefined;
  const { call } = subject.target();
  if (call.hasModel) return undefined;
  const { opaque, argv: [typed = ""] = [] } = subject.id as ExecEffect;
  return opaque && /^\.{0,2}\/|^[^@].*\//.test(typed) && !TOOL_FOLDER.test(parentOf(typed)) ? undefined : call;
}

function names(entries: string[], { args, flags }: Call): boolean {
  const { wanted, excused } = globsOf(entries);
  if (flags.some((flag) => flag.names.some((name) => fits(excused, name)))) return false;
  // Each flag may have taken one of the words as its value.
  for (const word of args.slice(0, MOST_WORDS + flags.length)) {
    if (fits(excused, word)) return false;
    if (!/[\s./]/.test(word) && fits(wanted, word)) return true;
  }
  return false;
}

export const subcommands: KeyTest<string[]> = {
  isTarget: true,
  index: <Owner>(values: readonly [Owner, string[]][]): TargetIndex<Owner> => ({
    find(subject, _, onHit) {
      const call = unknownCall(subject);
      if (call) for (const [owner, entries] of values) if (names(entries, call)) onHit(owner);
    },
  }),
  covers(entries, subject) {
    const call = unknownCall(subject);
    return call !== undefined && names(entries, call);
  },
};
