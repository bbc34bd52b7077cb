import { type PolicyEvent, SEVERITIES } from "../../../runtime/engine/types.js";
import { type Gap, isSame } from "../../keys/gaps.js";
import { referenceIn } from "../../merge/lists.js";
import { variedSamplesOf } from "../../regex/samples.js";
import { respell } from "../../respell/respell.js";
import type { SourceSpan } from "../../source/file.js";
import type { SourceNode } from "../../source/node.js";
import { eventOf } from "../checked-policy.js";
import { ruleGaps } from "../compare/rule-gaps.js";
import type { LintContext } from "../context.js";
import { nameSpan } from "../places.js";
import { exampleGuard, isCommand, patternsOf, ruleTest } from "../run-rule.js";
import { ownSpan, type RuleState, survivingSpan } from "./changes.js";

export function softeningOf({ compiled: before }: RuleState, { compiled: after }: RuleState): Gap[] {
  if (isSame(before, after)) return [];
  const isMilder = SEVERITIES.indexOf(after.severity) < SEVERITIES.indexOf(before.severity);
  const severity = { key: "severity", text: `the severity went from ${before.severity} to ${after.severity}` };
  return [...ruleGaps(after, before), ...(isMilder ? [severity] : [])];
}

/** Something that the rule matched and no longer does: one of its old examples, a respelling, or a regex's sample. */
export function lostMatchOf(before: RuleState, after: RuleState): PolicyEvent | undefined {
  const eventsOf = (nodes: SourceNode[]): PolicyEvent[] => nodes.map((node) => eventOf(node, before.compiled));
  const examples = eventsOf(before.merged.get("examples")?.list("match") ?? []);
  const respelled = examples
    .filter(isCommand)
    .flatMap((event) => respell(event.command, event).map(({ command }) => ({ ...event, command })));
  const samples = patternsOf(before.compiled).flatMap(variedSamplesOf);
  const newPasses = eventsOf(after.merged.get("examples")?.list("pass") ?? []);
  const [fired, fires] = [before, after].map(({ compiled, scope }) =>
    ruleTest({ ...compiled, allowlist: undefined }, [scope.models], { guard: exampleGuard }),
  );
  return [...examples, ...newPasses, ...respelled, ...eventsOf(samples.map((text) => before.node.with(text)))].find(
    (event) => fired?.(event) && !fires?.(event),
  );
}

/** The entry that is new, or else the list that has lost one. */
function changedEntry(
  key: string,
  added: string | undefined,
  before: RuleState,
  after: RuleState,
): SourceSpan | undefined {
  const [old, current] = [before, after].map(({ merged, scope }) => scope.lists.splice(merged.list(key)));
  const isNew = ({ value, node }: { value: string; node: SourceNode }): boolean =>
    added ? value === added : !old?.some((entry) => isSame(entry.node.value, node.value));
  const lists = after.merged.list(key).flatMap((item) => referenceIn(item)?.name ?? []);
  const listOf = ({ scope }: RuleState, name: string): SourceNode | undefined => scope.state.lists.get(name)?.node;
  const changed = lists.find((name) => !isSame(listOf(before, name)?.value, listOf(after, name)?.value));
  return current?.find(isNew)?.node.span ?? (changed === undefined ? undefined : listOf(after, changed)?.headSpan);
}

/** The line that a change of `key` is on. */
export function spanOfGap(context: LintContext, { key, added }: Gap, before: RuleState, after: RuleState): SourceSpan {
  const written = after.merged.get(key);
  const candidates = [
    key === "patterns" ? after.node.get("disable_patterns")?.headSpan : undefined,
    changedEntry(key, added, before, after),
    written?.items.length || written?.isMap ? written.headSpan : written?.span,
    nameSpan(after.node),
  ];
  return candidates.find((span) => ownSpan(context, span)) ?? survivingSpan(context, before.node.span);
}
