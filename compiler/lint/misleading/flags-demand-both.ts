import { findModel } from "../../../grammar/programs/catalog.js";
import { flagTable } from "../../../grammar/programs/flag-table.js";
import type { ProgramModel } from "../../../grammar/programs/model.js";
import { commandsOf } from "../../keys/commands.js";
import type { Scope } from "../../merge/scope.js";
import { textAt } from "../../source/file.js";
import type { SourceNode } from "../../source/node.js";
import type { LintCheck, Problem } from "../context.js";
import { inline, newlineTo } from "../yaml-text.js";

/** The models whose flags the command may have, innermost subcommand first. */
function modelsOf(command: SourceNode, { lists, models }: Scope): ProgramModel[] {
  let level = lists.words(command.list("program")).flatMap((name) => findModel(name, models.programs) ?? []);
  const all = [...level];
  for (const words of command.list("args").map(({ items }) => lists.words(items))) {
    level = level.flatMap(({ subcommands = [] }) =>
      subcommands.filter(({ names }) => names.some((name) => words.includes(name))),
    );
    all.unshift(...level);
  }
  return all;
}

/** The model tells. Where it lacks the flag, `-f` is taken to stand for a long flag that starts with f. */
function areOneFlag(one: string, other: string, models: ProgramModel[]): boolean {
  const [mine, theirs] = [one, other].map((name) => models.map((model) => flagTable(model).get(name)).find(Boolean));
  if (one === other || mine || theirs) return one !== other && mine === theirs;
  const [short = "", long = ""] = [one, other].sort((a, b) => a.length - b.length);
  return /^-\w$/.test(short) && long.startsWith(`-${short}`);
}

function regrouped(entries: string[][], models: ProgramModel[]): string[][] {
  const groups: string[][] = [];
  for (const entry of entries) {
    const group = groups.find((names) => names.some((name) => entry.some((flag) => areOneFlag(name, flag, models))));
    // Lists of alternatives that overlap are meant: the flag has to be given twice.
    if (group && !entry.some((flag) => group.includes(flag))) group.push(...entry);
    else groups.push([...entry]);
  }
  return groups;
}

function rewritten({ span }: SourceNode, groups: string[][]): string | undefined {
  const text = textAt(span);
  if (text.includes("#")) return undefined;
  const entries = groups.map((names) => (names.length === 1 ? (names[0] ?? "") : names));
  if (text.startsWith("[")) return inline(entries, span.file);
  return entries.map((entry) => `- ${inline(entry)}`).join(newlineTo(span.file, span.start));
}

export const flagsDemandBoth: LintCheck = {
  code: "flags-demand-both",
  severity: "warning",
  why: "Every entry of `flags` must be there, so two spellings of one flag match only a call that gives it twice.",
  bad: "commands: [{ program: git, args: [push], flags: [--force, -f] }]",
  good: "commands: [{ program: git, args: [push], flags: [[--force, -f]] }]",

  *run({ blocks }): Iterable<Problem> {
    for (const { node, scope, rule } of blocks) {
      for (const command of commandsOf(node, scope.lists)) {
        for (const flags of [command, ...command.list("except")].flatMap((shape) => shape.get("flags") ?? [])) {
          if (flags.items.length < 2) continue;
          const entries = flags.items.map(({ items }) => items.map(({ text }) => text));
          const groups = regrouped(entries, modelsOf(command, scope));
          if (groups.length === entries.length) continue;
          const fix = rewritten(flags, groups);
          yield {
            span: flags.span,
            rule,
            message: "these are spellings of one flag, and this list demands both",
            help: `write alternatives as an inner list: \`flags: ${inline(groups)}\``,
            ...(fix !== undefined && { fix }),
          };
        }
      }
    }
  },
};
