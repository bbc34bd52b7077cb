import type { Respelling } from "../../respell/respell.js";
import { respell } from "../../respell/respell.js";
import type { LintCheck, Problem } from "../context.js";
import { matcherSpan } from "../places.js";
import { describeEvent, eventsOf, isCommand, ruleTest, shell } from "../run-rule.js";
import { adviceFor } from "./advice.js";

const SHOWN = 3;

const oneOfEachKind = (respellings: Respelling[]): Respelling[] =>
  respellings.filter(({ kind }, index) => respellings.findIndex((other) => other.kind === kind) === index);

export const evadable: LintCheck = {
  code: "evadable",
  severity: "warning",
  why: "Another spelling of one of the rule's `match` examples does the same and gets past the rule. Tried are the order and form of flags, quoting, spacing, wrappers, variables, a program's path, `cd` with a relative path, and other spellings of a path or an IP address.",
  bad: "patterns: ['git push --force']\nexamples: { match: [git push --force origin] }",
  good: "commands: [{ program: git, args: [push], flags: [[--force, -f]] }]\nexamples: { match: [git push --force origin] }",

  *run({ runnable }): Iterable<Problem> {
    for (const rule of runnable) {
      const fires = ruleTest(rule.compiled, rule.models);
      for (const event of eventsOf(rule, "match").filter(isCommand)) {
        const escapes = respell(event.command, event).filter(({ command }) => !fires({ ...event, command }));
        if (escapes.length === 0 || !fires(event)) continue;
        const shown = oneOfEachKind(escapes).slice(0, SHOWN);
        yield {
          span: matcherSpan(rule.node),
          rule: rule.id,
          message: [
            "a respelling of this rule's own example gets through",
            `  matched  ${describeEvent(event)}`,
            ...shown.map(({ command }) => `  missed   ${describeEvent(shell(command))}`),
          ].join("\n"),
          help: adviceFor(rule, event),
        };
        break;
      }
    }
  },
};
