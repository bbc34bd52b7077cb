import type { AllowlistEntry } from "../../../runtime/engine/compiled.js";
import { isSame } from "../../keys/gaps.js";
import { KEY_NAMES } from "../../keys/matchers.js";
import { indexAllowlists } from "../../merge/allowlist.js";
import type { SourceSpan } from "../../source/file.js";
import type { SourceNode } from "../../source/node.js";
import { quoted } from "../../suggest.js";
import type { CheckedPolicy, MatcherBlock } from "../check.js";
import { excusesAsMuch } from "../compare/rule-gaps.js";
import type { LintCheck, Problem } from "../context.js";
import { withAllowlist } from "../dead/allowlist-example.js";
import { nameSpan } from "../places.js";
import { survivingSpan } from "./changes.js";

const WIDENING_KEYS = [...KEY_NAMES, "rule_ids", "expires", "match", "type"];

/** The rules for which this entry does more than any one of the other policy's. */
function rulesNewTo(other: CheckedPolicy, { node, scope }: MatcherBlock): string[] {
  const ids = scope.lists.words(node.list("rule_ids"));
  const isMatched = (id: string, entry: AllowlistEntry): boolean =>
    other.scopes
      .at(-1)
      ?.allowlistOf(id)
      .some((known) => excusesAsMuch(known, entry)) ?? false;
  const compiledFor = indexAllowlists([node], scope.lists);
  return ids.filter((id) => compiledFor(id).some((entry) => !isMatched(id, entry)));
}

/** The first value that differs from the entry's former self. */
function changedSpan({ node, scope }: MatcherBlock, former: MatcherBlock | undefined): SourceSpan {
  const valuesOf = (block: Pick<MatcherBlock, "node" | "scope">, key: string): SourceNode[] => {
    const value = block.node.get(key);
    return value?.items.length
      ? block.scope.lists.splice(value.items).map((entry) => entry.node)
      : value
        ? [value]
        : [];
  };
  const isNew = (key: string, { value }: SourceNode): boolean =>
    former !== undefined && !valuesOf(former, key).some((old) => isSame(old.value, value));
  const [changed] = WIDENING_KEYS.flatMap((key) => valuesOf({ node, scope }, key).filter((value) => isNew(key, value)));
  return changed?.span ?? nameSpan(node);
}

const isVeto = ({ node }: MatcherBlock): boolean => node.get("type")?.text === "veto";

const namesOf = (ids: string[]): string => (ids.includes("*") ? "every rule" : quoted(ids));

export const allowlistWidened: LintCheck = {
  code: "allowlist-widened",
  severity: "warning",
  why: "An allowlist entry is new, or excuses more, for more rules or for longer than in the base; or a veto is gone.",
  before: withAllowlist("rule_ids: [etc], paths: [/etc/hosts], reason: Local names."),
  bad: withAllowlist('rule_ids: [etc], paths: ["/etc/host*"], reason: Local names.'),
  good: withAllowlist("rule_ids: [etc], paths: [/etc/hosts], by: [tee], reason: Local names."),

  *run(context): Iterable<Problem> {
    const { base, allowlists } = context;
    if (base === undefined) return;
    const help = "`policyc diff` lists the commands that now pass";
    for (const [index, block] of allowlists.entries()) {
      const ids = isVeto(block) ? [] : rulesNewTo(base, block);
      if (ids.length === 0) continue;
      const id = block.node.get("id")?.text;
      const former = base.allowlists.find(
        ({ node }, at) => node.get("id")?.text === id && (id !== undefined || at === index),
      );
      const widens = block.node.get("patterns") ? "may excuse more" : "excuses more";
      const what = former ? `this allowlist entry ${widens}` : "a new allowlist entry excuses calls";
      const message = `${what} from ${namesOf(ids)}`;
      yield { span: changedSpan(block, former), rule: ids.find((each) => each !== "*"), message, help };
    }
    for (const block of base.allowlists.filter(isVeto)) {
      const ids = rulesNewTo(context, block);
      const message = `a veto on the allowlist of ${namesOf(ids)} was removed or narrowed`;
      if (ids.length > 0) yield { span: survivingSpan(context, block.node.span), message, help };
    }
  },
};
