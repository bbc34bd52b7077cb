import { addTo } from "../../../runtime/engine/glob-map.js";
import { createMatcher } from "../../../runtime/engine/index.js";
import { isPositive } from "../../../runtime/engine/keys/key-test.js";
import { NARROWING_KEYS } from "../../keys/matchers.js";
import type { CheckedRule } from "../check.js";
import { isCatchAll } from "../compare/catch-all.js";
import type { LintCheck, Problem } from "../context.js";
import { EVERYDAY_COMMANDS } from "../everyday.js";
import { matcherSpan } from "../places.js";
import { shell } from "../run-rule.js";

/** Above the share of any one program, so that a rule may forbid all of git. */
const MOST_SHARE = 1 / 3;
const SHOWN = 3;
const HELP = "name what is dangerous more closely, or use `action: log` to record all of them";

const evenSample = (commands: readonly string[], count: number): string[] =>
  commands.filter((_, index) => index % Math.ceil(commands.length / count) === 0);

/** Most rules fire on none of these, and need no closer look. */
const SCREEN = evenSample(EVERYDAY_COMMANDS, 20);

/** The commands that each rule fires on, by its id. */
function hitsOf(rules: CheckedRule[], commands: readonly string[]): Map<string, string[]> {
  const compiled = rules.map((rule) => rule.compiled);
  const match = createMatcher(compiled, rules.at(-1)?.models);
  const hits = new Map<string, string[]>();
  for (const command of rules.length > 0 ? commands : []) {
    for (const { rule } of match(shell(command))) addTo(hits, rule, command);
  }
  return hits;
}

/** Checked directly, since too few everyday commands name a file to reveal it. */
function takesEveryPath({ compiled }: CheckedRule): boolean {
  const { paths = [], from, allowlist } = compiled;
  const isNarrowed = from ?? allowlist ?? NARROWING_KEYS.some((key) => compiled[key]);
  return !isNarrowed && paths.every(isPositive) && paths.some(isCatchAll.path);
}

export const tooWide: LintCheck = {
  code: "too-wide",
  severity: "warning",
  why: "The rule fires on more than a third of a built-in set of everyday commands, or on every path. A `log` rule may.",
  bad: "patterns: ['rm|-']",
  good: "commands: [{ program: rm }]",

  *run({ runnable }): Iterable<Problem> {
    const acting = runnable.filter(({ compiled }) => compiled.action !== "log");
    for (const { id, node } of acting.filter(takesEveryPath)) {
      yield { span: matcherSpan(node), rule: id, message: "the rule fires on every path", help: HELP };
    }
    const screened = hitsOf(acting, SCREEN);
    const suspects = acting.filter((rule) => screened.has(rule.id) && !takesEveryPath(rule));
    const hits = hitsOf(suspects, EVERYDAY_COMMANDS);
    for (const { id, node } of suspects) {
      const commands = hits.get(id) ?? [];
      if (commands.length <= EVERYDAY_COMMANDS.length * MOST_SHARE) continue;
      const heading = `the rule fires on ${commands.length} of ${EVERYDAY_COMMANDS.length} everyday commands`;
      yield {
        span: matcherSpan(node),
        rule: id,
        message: [heading, ...evenSample(commands, SHOWN)].join("\n  "),
        help: HELP,
      };
    }
  },
};
