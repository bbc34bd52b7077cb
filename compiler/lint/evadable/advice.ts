import { inspect } from "../../../grammar/effects/inspect.js";
import type { Call } from "../../../grammar/effects/inspection.js";
import { isBeneath, PLACEHOLDER_CWD, PLACEHOLDER_HOME } from "../../../grammar/effects/paths.js";
import type { PolicyEvent } from "../../../runtime/engine/types.js";
import type { CheckedRule } from "../check.js";
import { patternsOf } from "../run-rule.js";
import { inline } from "../yaml-text.js";

type IsNamed = (word: string) => boolean;

/** Tells which words of an example the rule spells, and so cares about. */
function namesIn({ compiled }: CheckedRule): IsNamed {
  const regexes = patternsOf(compiled).map(({ text }) => text.replace(/\\[a-z][*+?]?/gi, " ").replaceAll("\\", ""));
  const words = compiled.commands?.flatMap(({ program, args = [], flags = [] }) => [program, ...args, ...flags].flat());
  const spelled =
    [...regexes, ...(words ?? [])]
      .join(" ")
      .toLowerCase()
      .match(/[\w.-]+|(?<= )[/~](?![\w./])/g) ?? [];
  const clustered = spelled.flatMap((word) => (/^-\w{2,4}$/.test(word) ? [...word.slice(1)].map((c) => `-${c}`) : []));
  const known = new Set([...spelled, ...clustered]);
  return (word) => known.has(word.toLowerCase());
}

function commandMatcher({ names, args, flags }: Call, isNamed: IsNamed): string {
  const wanted = {
    args: args.slice(0, args.findLastIndex(isNamed) + 1).filter((word, index) => index === 0 || isNamed(word)),
    flags: flags.filter((flag) => flag.names.some(isNamed)).map((flag) => [...flag.names]),
  };
  const parts = Object.entries(wanted).flatMap(([key, words]) =>
    words.length > 0 ? `, ${key}: ${inline(words)}` : [],
  );
  return `commands: [{ program: ${inline(names[0] ?? "")}${parts.join("")} }]`;
}

function asRulePath(path: string, cwd: string, home: string): string {
  if (isBeneath(path, cwd)) return `**${path.slice(cwd.length)}`;
  return path === home || isBeneath(path, home) ? `~${path.slice(home.length)}` : path;
}

/** A matcher that would hit the example however it is spelled. */
export function adviceFor(rule: CheckedRule, event: PolicyEvent & { command: string }): string {
  const { command, cwd = PLACEHOLDER_CWD, home = PLACEHOLDER_HOME } = event;
  const { effects, calls } = inspect(command, { cwd, home, programs: rule.scope.models.programs });
  const isNamed = namesIn(rule);
  const advice = (what: string, ...keys: string[]): string =>
    [`match ${what}, not how it is spelled`, ...keys].join("\n  ");

  const host = effects.net_dst.find(({ host }) => isNamed(host))?.host;
  if (host) return advice("where the call connects", "fields: [net_dst]", `hosts: ${inline([host])}`);
  for (const field of ["writes", "reads"] as const) {
    const paths = effects[field].map(({ path }) => asRulePath(path, cwd, home));
    const path = paths.find((each) => [each, ...each.split("/").slice(1)].some(isNamed));
    if (path) return advice(`what the call ${field}`, `fields: [${field}]`, `paths: ${inline([path])}`);
  }
  const call = calls.findLast(({ names }) => names.some(isNamed));
  if (call && !rule.compiled.commands) return advice("the command", "fields: [exec]", commandMatcher(call, isNamed));
  return "match what the call does with `paths`, `hosts` or `commands`, or add the missing spelling";
}
