import { plural } from "../../format-text.js";
import { PRISMOR_ASKS } from "../../schema/policy.js";
import type { SourceNode } from "../../source/node.js";
import type { Check, CheckedPolicy, CheckedRule, Problem } from "../check.js";
import { isOnPrismorsFloor, isPrismorRule } from "./known.js";

interface Difference {
  message: string;
  help: string;
  /** Each place where it applies. `theirs` are the rules that were written for Prismor. */
  find(checked: CheckedPolicy, theirs: CheckedRule[]): (SourceNode | undefined)[];
}

const hasAction = ({ node }: CheckedRule, ...actions: string[]): boolean =>
  actions.includes(node.get("action")?.text ?? (node.get("event_types") ? "warn" : ""));

const DIFFERENCES: Difference[] = [
  {
    message: "a rule without a `mode` is enforced; Prismor would only observe it",
    help: "to try the policy first, set `settings.default_mode: observe`",
    find: ({ scopes }, theirs) =>
      scopes.some(({ state }) => state.settings.has("default_mode") || state.settings.has("device_mode"))
        ? []
        : theirs.filter(({ merged }) => !merged.get("mode")).map(({ node }) => node.get("id")),
  },
  {
    message: "`warn` and `log` never stop a call; in Prismor they do when the rule is enforced",
    help: "write `ask` or `block` to stop it",
    find: (_, theirs) =>
      theirs.filter((rule) => hasAction(rule, "warn", "log")).map(({ node }) => node.get("action") ?? node.get("id")),
  },
  {
    message: "`step_up`, `defer` and `modify` all mean `ask`",
    help: "write `ask`",
    find: ({ rules }) => rules.filter((rule) => hasAction(rule, ...PRISMOR_ASKS)).map(({ node }) => node.get("action")),
  },
  {
    message: "policyc never rewrites a call, so `transform` does nothing",
    help: "remove it",
    find: ({ rules }) => rules.map(({ node }) => node.get("transform")),
  },
  {
    message: "`when` counts as true, so the rule applies to every caller",
    help: "put the rule in a layer that only those callers have",
    find: ({ rules }) => rules.map(({ node }) => node.get("when")),
  },
  {
    message: "policyc makes no DNS look-up, so an IP entry does not see a name that resolves to it",
    help: "list the names too, and set `resolve: false`",
    find: ({ settings }) =>
      settings
        .filter(({ key, node }) => key === "egress" && (node.get("resolve") ?? node.get("enabled"))?.value === true)
        .map(({ node }) => node.get("resolve") ?? node.get("enabled")),
  },
  {
    message: "Prismor keeps this rule on its floor; here a later layer can weaken it",
    help: "add `floor: true`",
    find: (_, theirs) => theirs.filter(({ merged }) => isOnPrismorsFloor(merged)).map(({ node }) => node.get("id")),
  },
  {
    message: "an allowlist entry excuses only what it covers; in Prismor a hit anywhere drops the whole finding",
    help: "make the pattern cover all that the rule matches, or use `paths`, `hosts` or `commands`",
    find: ({ allowlists }, theirs) => (theirs.length > 0 ? allowlists.map(({ node }) => node.get("patterns")) : []),
  },
];

export const prismorDifference: Check = {
  code: "prismor-difference",
  severity: "notice",
  why: "The policy does something here that it would not do in Prismor, on purpose. Each difference is told once.",
  bad: "patterns: [sudo]\naction: step_up",
  good: "patterns: [sudo]\naction: ask",

  *run(checked): Iterable<Problem> {
    const theirs = checked.rules.filter(({ merged, enabled }) => enabled && isPrismorRule(merged));
    for (const { message, help, find } of DIFFERENCES) {
      const [first, ...others] = find(checked, theirs).filter((node) => node !== undefined);
      const more = others.length > 0 ? ` (and in ${plural(others.length, "more place")})` : "";
      if (first) yield { span: first.headSpan, message: message + more, help };
    }
  },
};
