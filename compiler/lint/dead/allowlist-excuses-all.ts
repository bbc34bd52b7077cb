import type { Matchers } from "../../../runtime/engine/compiled.js";
import { namesTargets } from "../../../runtime/engine/keys/index.js";
import { isPositive } from "../../../runtime/engine/keys/key-test.js";
import { compileMatchers, NARROWING_KEYS } from "../../keys/matchers.js";
import type { MatcherBlock } from "../check.js";
import { isCatchAll } from "../compare/catch-all.js";
import { excusesAsMuch } from "../compare/rule-gaps.js";
import type { LintCheck, Problem } from "../context.js";
import { matcherSpan } from "../places.js";
import { withAllowlist } from "./allowlist-example.js";

function excusesAnything(entry: Matchers): boolean {
  const { patterns, paths, hosts, commands } = entry;
  const hasAll = (entries: string[] | undefined, isAll: (entry: string) => boolean): boolean | undefined =>
    entries?.some(isAll) && entries.every(isPositive);
  const isOpen =
    patterns?.some(isCatchAll.pattern) ||
    hasAll(paths, isCatchAll.path) ||
    hasAll(hosts, isCatchAll.host) ||
    commands?.some((command) => isCatchAll.command(command) && !command.except);
  return Boolean(isOpen) && NARROWING_KEYS.every((key) => entry[key] === undefined);
}

function ruleLeftEmpty({ node, scope }: MatcherBlock, excused: Matchers): string | undefined {
  return scope.lists.words(node.list("rule_ids")).find((id) => {
    const definition = scope.state.rules.get(id);
    const rule = definition && scope.compile(definition);
    return rule && namesTargets(rule) && namesTargets(excused) && excusesAsMuch({ ...excused, id }, rule);
  });
}

export const allowlistExcusesAll: LintCheck = {
  code: "allowlist-excuses-all",
  severity: "warning",
  why: "The entry switches a rule off, while the rule still looks enabled.",
  bad: withAllowlist("rule_ids: [etc], patterns: ['.*'], reason: Local names."),
  good: withAllowlist("rule_ids: [etc], paths: [/etc/hosts], reason: Local names."),

  *run({ allowlists }): Iterable<Problem> {
    for (const block of allowlists.filter(({ node }) => node.get("type")?.text !== "veto")) {
      const excused = compileMatchers(block.node, block.scope.lists, false);
      const emptied = ruleLeftEmpty(block, excused);
      if (!excusesAnything(excused) && emptied === undefined) continue;
      yield {
        span: matcherSpan(block.node),
        message: `this allowlist entry excuses everything${emptied ? ` that \`${emptied}\` matches` : ""}`,
        help: "name only what is safe, or set `enabled: false` on the rule",
      };
    }
  },
};
