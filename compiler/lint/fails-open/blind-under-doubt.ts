import type { CompiledRule } from "../../../runtime/engine/compiled.js";
import { isEffectField } from "../../../runtime/engine/fields.js";
import { namesTargets } from "../../../runtime/engine/keys/index.js";
import { matchesByFallbackAlone } from "../../../runtime/engine/probe.js";
import { NARROWING_KEYS, withoutKeys } from "../../keys/matchers.js";
import { samplesOf } from "../../regex/samples.js";
import { quote } from "../../respell/token.js";
import type { LintCheck, Problem } from "../context.js";
import { matcherSpan } from "../places.js";
import { describeEvent, eventsOf, isCommand, shell, timeless } from "../run-rule.js";

const inDoubt = (text: string): string => `unknown-program --run ${quote(text)} --quiet`;

/** The other matchers judge the guesses, so they see whatever a command spells. */
const hasOnlyPatterns = (rule: CompiledRule): boolean =>
  rule.patterns !== undefined && !namesTargets(withoutKeys(rule, ["patterns"]));

/** The patterns alone, since a sample of one knows nothing of what else the rule asks for. */
const bare = ({ from, allowlist, condition, ...rule }: CompiledRule): CompiledRule => withoutKeys(rule, NARROWING_KEYS);

export const blindUnderDoubt: LintCheck = {
  code: "blind-under-doubt",
  severity: "warning",
  why: "Where policyc cannot follow a command, a rule's patterns run on the raw text. These are anchored to the ends of an effect's line, so they miss their target inside such a command.",
  bad: "fields: [reads]\npatterns: ['^cat /etc/shadow$']",
  good: "fields: [reads]\npaths: [/etc/shadow]",

  *run({ runnable, policy }): Iterable<Problem> {
    for (const rule of policy.onDoubt?.["unknown-program"] ? [] : runnable) {
      const { fields, eventTypes, patterns = [], onDoubt } = rule.compiled;
      if (onDoubt || !hasOnlyPatterns(rule.compiled) || !eventTypes.includes("shell") || !fields.some(isEffectField))
        continue;
      const examples = eventsOf(rule, "match")
        .filter(isCommand)
        .map(({ command }) => command);
      // A sample may end where a name would begin, as `/etc/` does.
      const targets =
        examples.length > 0 ? examples : patterns.flatMap(samplesOf).flatMap((text) => [text, `${text}x`]);
      const hidden = targets.map((text) => shell(inDoubt(text)));
      const isSeen = hidden.some((event) => matchesByFallbackAlone(bare(rule.compiled), timeless(event), rule.models));
      if (hidden[0] === undefined || isSeen) continue;
      yield {
        span: matcherSpan(rule.node),
        rule: rule.id,
        message: `the rule cannot match its target inside a command that is in doubt\n  missed  ${describeEvent(hidden[0])}`,
        help: "use `paths`, `hosts` or `commands`, or add `fallback` patterns for the raw text, or `on_doubt: ask`",
      };
    }
  },
};
