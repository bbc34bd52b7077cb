import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import { rankOf } from "../../runtime/engine/decisions.js";
import type { Decision, PolicyEvent } from "../../runtime/engine/types.js";
import { describeEvent, describeRecorded } from "../corpus/describe.js";
import { createRunner, type Outcome } from "../corpus/runner.js";
import type { Case, CaseOrigin } from "./cases.js";

export interface Change {
  /** A command, or another event's type and target. */
  text: string;
  direction: "looser" | "stricter";
  before: Decision;
  after: Decision;
  /** The rules that give the higher of the two decisions. */
  rules: string[];
  origin: CaseOrigin;
  /** The rule that has the example, or the first `FILE:LINE` in the corpus. */
  source?: string;
  /** For a respelling: the example. */
  respells?: string;
  /** How often the corpus has it. */
  count: number;
}

/** Runs two policies side by side, and keeps the decisions that differ. */
export class Comparison {
  readonly compared: Record<CaseOrigin, number> = { example: 0, respelling: 0, everyday: 0, corpus: 0 };
  readonly #changes = new Map<string, Change>();

  get changes(): Change[] {
    return [...this.#changes.values()];
  }

  /** Gives a function that runs cases under both policies. `folder` is that of a nested layer. */
  between(old: CompiledPolicy, current: CompiledPolicy, folder?: string): (cases: readonly Case[]) => void {
    const [runBefore, runAfter, mayDiffer] = [createRunner(old), createRunner(current), changeFilter(old, current)];
    return (cases) => {
      for (const { origin } of cases) this.compared[origin]++;
      const candidates = mayDiffer(cases);
      const earlier = new Map(runBefore(candidates));
      for (const [item, after] of runAfter(candidates)) {
        const before = earlier.get(item);
        if (before && before.decision !== after.decision) this.#keep(changeOf(item, before, after), folder);
      }
    };
  }

  #keep(change: Change, folder: string | undefined): void {
    const keyOf = (text: string): string =>
      JSON.stringify([change.origin, text, change.before, change.after, change.rules]);
    const isNested = folder !== undefined && change.origin !== "corpus";
    // What changed at the root changed in every folder, and is said once.
    if (isNested && this.#changes.has(keyOf(change.text))) return;
    const text = isNested ? `${change.text}  # in ${folder}` : change.text;
    const known = this.#changes.get(keyOf(text));
    if (known) known.count++;
    else this.#changes.set(keyOf(text), { ...change, text });
  }
}

/** Rules do not affect each other. So where nothing else differs, only a case that a changed rule matches can change. */
function changeFilter(before: CompiledPolicy, after: CompiledPolicy): (cases: readonly Case[]) => readonly Case[] {
  const besidesRules = (policy: CompiledPolicy): string => JSON.stringify({ ...policy, rules: [] });
  if (besidesRules(before) !== besidesRules(after)) return (cases) => cases;
  const onlyIn = (one: CompiledPolicy, other: CompiledPolicy): CompiledPolicy["rules"] => {
    const known = new Set(other.rules.map((rule) => JSON.stringify(rule)));
    return one.rules.filter((rule) => !known.has(JSON.stringify(rule)));
  };
  const rules = [...onlyIn(before, after), ...onlyIn(after, before)];
  if (rules.length === 0) return () => [];
  const run = createRunner({ ...after, rules });
  return (cases) => run(cases).flatMap(([item, { decision }]) => (decision === "allow" ? [] : [item]));
}

function changeOf({ origin, source, respells }: Case, before: Outcome, after: Outcome): Change {
  const direction = rankOf(after.decision) < rankOf(before.decision) ? "looser" : "stricter";
  const { decision, verdicts } = direction === "looser" ? before : after;
  const deciding = verdicts.filter((verdict) => verdict.decision === decision);
  const findings = deciding.flatMap(({ findings }) => findings).filter((it) => it.action === decision && !it.observed);
  const describe: (event: PolicyEvent) => string = origin === "corpus" ? describeRecorded : describeEvent;
  const [text = ""] = deciding.slice(0, 1).map(({ event }) => describe(event));
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  return { text, direction, before: before.decision, after: after.decision, rules, origin, source, respells, count: 1 };
}
