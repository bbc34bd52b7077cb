import { readCall } from "../../grammar/effects/call.js";
import type { CallFlag } from "../../grammar/effects/inspection.js";
import { baseName } from "../../grammar/effects/paths.js";
import type { ExecEffect, OpenedScript } from "../../grammar/effects/types.js";
import { REDACTED } from "../../runtime/scrub/index.js";

/** An entry of a rule's `commands`. */
export interface CommandEntry {
  program: string;
  args?: (string | string[])[];
  flags?: string[][];
  values?: Record<string, string>;
}

const MAX_ARGS = 2;
const MAX_WORD = 200;

const isPlain = (word: string): boolean => /^[\w@.:/+=,-]+$/.test(word) && !word.includes(REDACTED);
const isPath = (word: string): boolean => /^[\w@.~/+-]+$/.test(word) && /\/|\.[a-z]/i.test(word);

/** A glob for the word, open where it is unknown, scrubbed or long. Undefined if that leaves nothing. */
function globOf(word: string): string | undefined {
  // The analyser shows a part that differs from run to run, such as a user name, as `[class]*`.
  const [...chars] = word.replace(/\[[^\]]{1,20}\]\*/g, "*");
  const glob = (chars.slice(0, MAX_WORD).join("") + (chars.length > MAX_WORD ? "*" : ""))
    .replace(/[?[\]{}\\]|^[$!]/g, "\\$&")
    .replaceAll(REDACTED, "*")
    .replace(/\*+/g, "*");
  return /[\p{L}\p{N}]/u.test(glob) ? glob : undefined;
}

/** A path has many spellings, and all end alike. */
function argumentOf(word: string): string | string[] | undefined {
  if (!isPath(word)) return globOf(word);
  const name = globOf(word.split("/").findLast(Boolean) ?? "");
  return name && [name, `*/${name}`];
}

const BOOKKEEPING = new Set(
  "echo printf set cd export local test [ true exit read trap sleep mkdir dirname".split(" "),
);

/** What a call and its scripts run, less what only starts a script or steers one. */
export function workOf(programs: ExecEffect[], scripts: readonly OpenedScript[]): ExecEffect[] {
  const names = new Set(scripts.map(({ path }) => baseName(path)));
  const starts = programs.flatMap(({ script, span }) => (script && span ? [span] : []));
  const startsScript = ({ argv, script, span }: ExecEffect): boolean =>
    argv.some((word) => names.has(baseName(word))) ||
    (!script && span !== undefined && starts.some(([start, end]) => start < span[1] && span[0] < end));
  return programs.filter((each) => !BOOKKEEPING.has(each.program) && !startsScript(each));
}

/** The one with the most words, less the wrappers around it. */
function mainProgram(programs: ExecEffect[]): ExecEffect | undefined {
  const wraps = ({ argv }: ExecEffect): boolean =>
    programs.some((inner) => argv.join("\0").endsWith(`\0${inner.argv.join("\0")}`));
  return programs.filter((each) => !wraps(each)).sort((one, other) => other.argv.length - one.argv.length)[0];
}

/** A query or a script is what the call does; without it the rule would forbid all of `psql -c`. */
function scriptsIn(flags: CallFlag[]): [flag: string, glob: string][] {
  return flags.flatMap(({ names: [name], value = "" }) => {
    const glob = /[\s(;]/.test(value) && globOf(value);
    return name && isPlain(name) && glob ? [[name, glob]] : [];
  });
}

/** Undefined where the entry would forbid a whole program, or all the code that it can run. */
export function commandEntryOf(programs: ExecEffect[], isCode: boolean): CommandEntry | undefined {
  const main = mainProgram(programs.filter(({ program }) => isPlain(program)));
  if (!main) return undefined;
  const call = readCall(main.argv);
  const globs = call.args.slice(0, MAX_ARGS).map(argumentOf);
  if (globs.length > 0 && globs[0] === undefined) return undefined;
  const args = globs.filter((glob) => glob !== undefined);
  const values = scriptsIn(call.flags);
  if (isCode && args.length + values.length === 0) return undefined;

  const others = call.flags.filter(({ names }) => !values.some(([name]) => names.includes(name)));
  const spellings = new Map(others.map(({ names }) => [names.join(), names.filter(isPlain)]));
  const flags = [...spellings.values()].filter((names) => names.length > 0);
  return {
    program: main.program,
    ...(args.length > 0 && { args }),
    ...(flags.length > 0 && { flags }),
    ...(values.length > 0 && { values: Object.fromEntries(values) }),
  };
}
