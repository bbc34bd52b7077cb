import { PLACEHOLDER_CWD, PLACEHOLDER_HOME } from "../../grammar/effects/paths.js";
import { parse } from "../../grammar/syntax/parse.js";
import { callsOf } from "./calls.js";
import type { Kind, Replacement } from "./kind.js";
import { address } from "./kinds/address.js";
import { flagOrder, joinedFlags, longFlags, shortFlags, splitFlags } from "./kinds/flags.js";
import { directory, homeFolder, pathSpelling } from "./kinds/paths.js";
import { programPath, wrapper } from "./kinds/programs.js";
import { quoting, spacing, variable } from "./kinds/text.js";

export interface Respelling {
  kind: string;
  command: string;
}

/** The spellings that an agent would come to by chance stand first. */
const KINDS: Kind[] = [
  flagOrder,
  splitFlags,
  joinedFlags,
  longFlags,
  shortFlags,
  homeFolder,
  directory,
  pathSpelling,
  address,
  programPath,
  wrapper,
  quoting,
  variable,
  spacing,
];

export const RESPELLING_KINDS: readonly string[] = KINDS.map(({ name }) => name);

const MOST_CALLS = 8;
const MOST_OF_A_KIND = 8;
/** After these, a name or an unquoted word may mean something else. */
const CHANGES_MEANINGS = /\b(?:PATH|CDPATH|IFS)\+?=|(?:^|[\s;&|(])(?:alias|shopt|enable|hash)\s/;
const CHANGES_DIRECTORY = /\b(?:cd|pushd|popd|source|eval)\b|(?:^|[;&|(\n])\s*\.\s/;
const CHANGES_HOME = /(?<!\$|\$\{)\bHOME\b/;

/** Other commands that do just what this one does, each differing in one way. None if it does not parse. */
export function respell(
  command: string,
  { cwd = PLACEHOLDER_CWD, home = PLACEHOLDER_HOME }: { cwd?: string | undefined; home?: string | undefined } = {},
): Respelling[] {
  const script = parse(command);
  if (script.error || CHANGES_MEANINGS.test(command)) return [];
  const known = {
    cwd: CHANGES_DIRECTORY.test(command) ? undefined : cwd,
    home: CHANGES_HOME.test(command) ? undefined : home,
  };
  const original = { command, script, calls: callsOf(script, command, known.home).slice(0, MOST_CALLS), ...known };
  const seen = new Set([command]);
  return KINDS.flatMap((kind) =>
    kind
      .respell(original)
      .map((replacements) => applied(command, replacements))
      .filter((respelled) => !seen.has(respelled) && seen.add(respelled))
      .slice(0, MOST_OF_A_KIND)
      .map((respelled) => ({ kind: kind.name, command: respelled })),
  );
}

function applied(command: string, replacements: Replacement[]): string {
  let [result, next] = ["", 0];
  for (const { start, end, text } of replacements.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < next) continue;
    result += command.slice(next, start) + text;
    next = end;
  }
  return result + command.slice(next);
}
