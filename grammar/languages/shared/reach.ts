import { UNKNOWN, withoutGlobs, withSomeDigit } from "../../effects/marks.js";
import { EFFECT_FIELDS } from "../../effects/types.js";
import type { Language } from "../language.js";

/** What a sed or awk script can touch besides its input and output. */
export interface ScriptReach {
  /** It provably runs, opens and writes nothing. */
  harmless: boolean;
  /** The targets that the script spells out. When it is not harmless there may be others. */
  reads: string[];
  writes: string[];
  commands: string[];
}

const STREAMS = new Set(["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/null"]);

export const noReach = (): ScriptReach => ({ harmless: true, reads: [], writes: [], commands: [] });

/** Records that the script reaches `target`, or something that it does not spell out. */
export function reaches(reach: ScriptReach, kind: "reads" | "writes" | "commands", target: string | undefined): void {
  if (target !== undefined && kind !== "commands" && STREAMS.has(target)) return;
  reach.harmless = false;
  if (target) reach[kind].push(target);
}

const distinct = (targets: string[]): string[] => (targets.length > 1 ? [...new Set(targets)] : targets);

export const withoutRepeats = ({ harmless, reads, writes, commands }: ScriptReach): ScriptReach => ({
  harmless,
  reads: distinct(reads),
  writes: distinct(writes),
  commands: distinct(commands),
});

/** A language whose scripts filter text. One that does more is doubt, beside the targets that it spells out. */
export const filterLanguage = (role: Language["role"], reachOf: (script: string) => ScriptReach): Language => ({
  role,
  read({ text, sources }, recorder) {
    const { harmless, reads, writes, commands } = reachOf(withoutGlobs(withSomeDigit(text)));
    if (harmless) return;
    recorder.doubt("inline-code", EFFECT_FIELDS);
    for (const path of reads) recorder.print({ text: UNKNOWN, sources: recorder.read(path, "itself") });
    for (const path of writes) recorder.write(path, "itself");
    const input = { text: UNKNOWN, sources: recorder.received() };
    for (const command of commands) recorder.run({ line: { text: command, sources }, input, sharesOutput: true });
  },
});
