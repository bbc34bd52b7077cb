import { isExact, UNKNOWN, withoutGlobs, withSomeDigit } from "../../effects/marks.js";
import { EFFECT_FIELDS } from "../../effects/types.js";
import type { EffectRecorder, Language, Sources } from "../language.js";

/** What a sed or awk script can touch besides its input and output. */
export interface ScriptReach {
  /** It provably runs, opens and writes nothing but the targets below. */
  followed: boolean;
  reads: string[];
  writes: string[];
  commands: string[];
}

const STREAMS = new Set(["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null"]);

export const noReach = (): ScriptReach => ({ followed: true, reads: [], writes: [], commands: [] });

/** Records that the script reaches `target`, or something that it does not spell out. */
export function reaches(reach: ScriptReach, kind: "reads" | "writes" | "commands", target: string | undefined): void {
  if (!target) reach.followed = false;
  else if (kind === "commands" || !STREAMS.has(target)) reach[kind].push(target);
}

export const withoutRepeats = ({ followed, reads, writes, commands }: ScriptReach): ScriptReach => ({
  followed,
  reads: [...new Set(reads)],
  writes: [...new Set(writes)],
  commands: [...new Set(commands)],
});

/** Whatever the script takes in may reach each of its outputs. */
function recordTargets({ reads, writes, commands }: ScriptReach, sources: Sources, recorder: EffectRecorder): void {
  for (const path of reads) recorder.print({ text: UNKNOWN, sources: recorder.read(path, "itself") });
  for (const path of writes) recorder.write(path, "itself");
  for (const text of commands) {
    const input = { text: UNKNOWN, sources: recorder.received() };
    recorder.print({ text: UNKNOWN, sources: recorder.run({ line: { text, sources }, input }) });
  }
}

/** A language whose scripts filter text, and may name files and commands. */
export const filterLanguage = (reachOf: (script: string) => ScriptReach): Language => ({
  read({ text, sources }, recorder) {
    const reach = reachOf(withoutGlobs(withSomeDigit(text)));
    const targets = reach.reads.length + reach.writes.length + reach.commands.length;
    // A part that the shell filled in may lie inside a target.
    if (!reach.followed || (targets > 0 && !isExact(text))) recorder.doubt("inline-code", EFFECT_FIELDS);
    recordTargets(reach, sources, recorder);
    // Their order is not known, so each gets what the others gave.
    if (targets > 1 && reach.commands.length > 0) recordTargets(reach, sources, recorder);
  },
});
