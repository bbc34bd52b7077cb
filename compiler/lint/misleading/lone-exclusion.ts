import { isExclusion } from "../../../runtime/engine/commands/words.js";
import { commandsOf } from "../../keys/commands.js";
import { textAt } from "../../source/file.js";
import type { SourceNode } from "../../source/node.js";
import type { LintCheck, Problem } from "../context.js";
import { inline } from "../yaml-text.js";

const isLone = ({ items }: SourceNode): boolean => items.length > 0 && items.every(({ text }) => isExclusion(text));

/** Joins each exclusion to the glob or exclusion before it. */
function regrouped(entries: SourceNode[]): string[][] {
  const groups: string[][] = [];
  for (const entry of entries) {
    const words = entry.items.map(({ text }) => text);
    const last = groups.at(-1);
    const isWide = last?.some((word) => isExclusion(word) || /[*?]/.test(word));
    if (last && isWide && isLone(entry) && /^["']/.test(textAt(entry.span))) last.push(...words);
    else groups.push(words);
  }
  return groups;
}

export const loneExclusion: LintCheck = {
  code: "lone-exclusion",
  severity: "warning",
  why: "Each entry of `args` is a word of its own. So a `!` entry after a glob asks for one more word, where in `paths` it would narrow the glob. If that is meant, put the entry in brackets.",
  bad: 'commands: [{ program: pnpm, args: [add, "*", "!zod"] }]',
  good: 'commands: [{ program: pnpm, args: [add, ["*", "!zod"]] }]',

  *run({ blocks }): Iterable<Problem> {
    for (const { node, scope, rule } of blocks) {
      for (const command of commandsOf(node, scope.lists)) {
        for (const args of [command, ...command.list("except")].flatMap((shape) => shape.get("args") ?? [])) {
          const groups = regrouped(args.items);
          if (groups.length === args.items.length) continue;
          const entries = groups.map((words) => (words.length === 1 ? (words[0] ?? "") : words));
          const meant = inline(entries, args.span.file);
          yield {
            span: args.span,
            rule,
            message: "a `!` entry here stands for a further word, and excuses nothing from the entry before it",
            help: `write them as one inner list: \`args: ${meant}\``,
            ...(!textAt(args.span).includes("#") && textAt(args.span).startsWith("[") && { fix: meant }),
          };
        }
      }
    }
  },
};
