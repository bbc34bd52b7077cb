import { quoted } from "../../suggest.js";
import type { CheckedRule } from "../check.js";
import type { LintCheck, Problem } from "../context.js";
import { eventsOf, ruleTest } from "../run-rule.js";

/** An example that only `commands` match, and one that only the others do, show that the author means "either". */
function showsEither(rule: CheckedRule | undefined): boolean {
  if (rule === undefined) return false;
  const { commands, paths, hosts, packages, ...rest } = rule.compiled;
  const byCommands = ruleTest({ ...rest, commands }, rule.models);
  const byTargets = ruleTest({ ...rest, paths, hosts, packages }, rule.models);
  const verdicts = eventsOf(rule, "match").map((event) => Number(byCommands(event)) - Number(byTargets(event)));
  return verdicts.includes(1) && verdicts.includes(-1);
}

/** These hold what a call carries, so a pattern on one reads as a condition on the rule's paths or hosts. */
const CARRIED = ["mcp_args", "outbound_payload", "combined_text", "response"];

function* besidePatterns({ id, node, compiled }: CheckedRule): Iterable<Problem> {
  const patterns = node.get("patterns");
  const others = ["paths", "hosts", "commands", "packages"].filter((key) => node.list(key).length > 0);
  const carried = compiled.fields.filter(
    (field) => CARRIED.includes(field) || (field === "content" && !compiled.paths),
  );
  if (!patterns || others.length === 0 || carried.length === 0) return;
  yield {
    span: patterns.headSpan,
    rule: id,
    message: `\`patterns\` on ${quoted(carried)} beside ${quoted(others)} means either, not both`,
    help: "for both, narrow the rule with `adds` or `where` in place of `patterns`; for either, write two rules",
  };
}

function* besideAdds({ id, node }: CheckedRule): Iterable<Problem> {
  const adds = node.get("adds");
  const others = ["commands", "subcommands", "packages", "hosts"].filter((key) => node.list(key).length > 0);
  if (!adds || others.length === 0) return;
  yield {
    span: adds.headSpan,
    rule: id,
    message: `\`adds\` narrows only writes, so ${quoted(others)} match whatever is added`,
    help: "to match what some programs add, write `paths` with `by: [name]`; for either, write two rules",
  };
}

export const eitherNotBoth: LintCheck = {
  code: "either-not-both",
  severity: "warning",
  why: "`commands` beside `paths` or `hosts` reads as both, but any one of them is enough for a match. If that is meant, give a `match` example for each that the other does not match.",
  bad: 'commands: [{ program: curl }]\npaths: ["**/.env"]',
  good: 'by: [curl]\npaths: ["**/.env"]',

  *run({ blocks, runnable }): Iterable<Problem> {
    for (const rule of runnable) yield* [...besidePatterns(rule), ...besideAdds(rule)];
    const rules = new Map(runnable.map((rule) => [rule.node, rule]));
    for (const { node, rule } of blocks) {
      const commands = node.get("commands");
      const others = ["paths", "hosts", "packages"].filter((key) => node.list(key).length > 0);
      if (!commands?.items.length || others.length === 0 || showsEither(rules.get(node))) continue;
      yield {
        span: commands.headSpan,
        rule,
        message: `\`commands\` beside ${quoted(others)} means either, not both`,
        help: `to match only some programs' ${others.join(" or ")}, write \`by: [name]\` in place of \`commands\``,
      };
    }
  },
};
