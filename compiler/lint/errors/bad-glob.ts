import { whyBadPathGlob, whyBadWordGlob } from "../../../runtime/engine/validate.js";
import { commandsOf } from "../../keys/commands.js";
import { whyBadPackageEntry } from "../../keys/packages.js";
import type { Check, Problem } from "../check.js";

/** The engine's reasons put their advice after a semicolon. */
export function reasonAndHelp(what: string, why: string, otherwise: string): Pick<Problem, "message" | "help"> {
  const [reason, ...advice] = why.split("; ");
  return { message: `${what} cannot be used: ${reason}`, help: advice.join("; ") || otherwise };
}

const WHY_BAD = { path: whyBadPathGlob, word: whyBadWordGlob, package: whyBadPackageEntry };

export const badGlob: Check = {
  code: "bad-glob",
  severity: "error",
  why: "A path must be a well-formed glob that starts with `/`, `~/`, `./` or `**/`. Any other would never match.",
  bad: 'paths: [".env"]',
  good: 'paths: ["**/.env"]',

  *run({ entries, blocks }): Iterable<Problem> {
    for (const { node: block, scope, rule } of blocks) {
      const programs = commandsOf(block, scope.lists).flatMap((command) => scope.lists.splice(command.list("program")));
      for (const { node } of programs.filter(({ value }) => value.startsWith("!"))) {
        const help = 'to leave a program out, give the rule `by: ["!name"]`; for some of its calls, use `except`';
        yield { span: node.span, rule, message: "`!` excuses nothing in `program`", help };
      }
    }
    for (const { kind, value, node, rule } of entries) {
      if (kind === "host" || node.isMap) continue;
      const why = WHY_BAD[kind](value);
      if (why === undefined) continue;
      const help = "globs have `*`, `**`, `?`, `[a-z]` and `{a,b}`";
      yield { span: node.span, rule, ...reasonAndHelp(`the glob \`${node.text}\``, why, help) };
    }
  },
};
