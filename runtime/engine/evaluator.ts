import type { Analysis } from "../../grammar/effects/types.js";
import { type Host, hostOf } from "../../grammar/host.js";
import { doubtFinding, failure, limitFinding, unfollowedFinding } from "./built-in.js";
import { type CompiledPolicy, type CompiledRule, type Models, POLICY_FORMAT } from "./compiled.js";
import { rankOf } from "./decisions.js";
import { activitiesOf, analysisOf } from "./events/activities.js";
import { contextOf, readEvent } from "./events/read.js";
import { factsUsed, withoutTexts } from "./facts/ask.js";
import type { Facts } from "./facts/fact.js";
import { disguiseFor, variablesUsedBy, withoutPaths } from "./hidden-values.js";
import { cached } from "./memo.js";
import { type Place, placesOf } from "./places.js";
import { type MatchingGuard, Progress } from "./progress.js";
import { findingsOf } from "./rules/findings.js";
import { type Plan, planFor } from "./rules/plan.js";
import { changesOf, type FileChange } from "./session/changes.js";
import { typedInputFinding } from "./typed-input.js";
import {
  DECISIONS,
  type Decision,
  type EvaluateOptions,
  type EventType,
  type Finding,
  type PolicyEvent,
  type Verdict,
} from "./types.js";

/** Never throws: an event that cannot be judged gives `block`, with an `error`. */
export type Evaluator = (event: PolicyEvent, options?: EvaluatorOptions) => Verdict;

interface EvaluatorOptions extends EvaluateOptions {
  /** Is told where the call runs and what it touches. */
  onPlaces?: (places: Place[]) => void;
  /** Is told what the call would leave in files. */
  onChanges?: ((changes: FileChange[]) => void) | undefined;
}

export type Matcher = (event: PolicyEvent, options?: EvaluateOptions) => Finding[];

/** What is kept of a check that ends early, for its verdict. */
interface Attempt {
  progress: Progress;
  analysis: Analysis | undefined;
  variables: string[];
  onPlaces: EvaluatorOptions["onPlaces"];
  onChanges?: EvaluatorOptions["onChanges"];
}

/** Costs nothing until the first event: rules are indexed, and their globs and regexes compiled, as events need them. */
export function createEvaluator(policy: CompiledPolicy): Evaluator {
  if (policy.format !== POLICY_FORMAT) {
    throw new Error(`this policy has format ${policy.format}, and this policyc reads ${POLICY_FORMAT}: build it again`);
  }
  const { rules, onDoubt } = policy;
  const modelSets = [...new Set([0, ...rules.map(({ models = 0 }) => models)])];
  const froms = rules.flatMap(({ from }) => from ?? []);
  const plans = new Map<EventType, Plan[]>();

  function planOf(models: number, { type, mcp_server }: PolicyEvent): Plan {
    const ofType = cached(plans, type, () => []);
    const at = models * 2 + (mcp_server ? 1 : 0);
    ofType[at] ??= planFor(rules, models, type, Boolean(mcp_server));
    return ofType[at];
  }

  function judge(event: PolicyEvent, host: Host, attempt: Attempt, guard?: MatchingGuard): Verdict {
    const checked = readEvent(event);
    const ranked: [number, Finding][] = [];
    let facts: Facts | undefined;
    for (const models of modelSets) {
      const context = contextOf(checked, policy.models[models], host);
      const activities = activitiesOf(context);
      const real = analysisOf(activities);
      const used = variablesUsedBy(activities);
      attempt.variables.push(...used);
      const disguise = disguiseFor(context, used, real);
      const analysis = disguise?.analysis ?? real;
      attempt.analysis ??= analysis;
      const limit = limitFinding(analysis.doubts);
      if (limit) return verdictOf([limit], attempt);
      const match = (): [number, Finding][] => findingsOf(planOf(models, checked.event), activities, attempt.progress);
      for (const [rank, found] of guard ? guard(match, attempt.progress) : match())
        ranked.push([rank, disguise?.finding(found) ?? found]);
      facts = factsUsed(activities, facts);
      if (facts && disguise) facts = withoutTexts(facts);
      if (attempt.onPlaces) for (const activity of activities) attempt.onPlaces(placesOf(activity));
      if (attempt.onChanges) for (const activity of activities) attempt.onChanges(changesOf(activity, froms));
      const doubt = onDoubt && doubtFinding(analysis.doubts, onDoubt);
      if (doubt) ranked.push([rules.length, doubt]);
      for (const finding of activities.flatMap((each) => unfollowedFinding(each) ?? []))
        ranked.push([rules.length, finding]);
      const typed = typedInputFinding(context);
      if (typed) ranked.push([rules.length, typed]);
    }
    const verdict = verdictOf(inOrder(ranked), attempt);
    return facts ? { ...verdict, facts } : verdict;
  }

  return (event, options) => {
    const attempt: Attempt = {
      progress: new Progress(),
      analysis: undefined,
      variables: [],
      onPlaces: options?.onPlaces,
    };
    attempt.onChanges = options?.onChanges;
    try {
      if (options?.guard) return options.guard((guard) => judge(event, hostOf(options), attempt, guard));
      return judge(event, hostOf(options), attempt);
    } catch (thrown) {
      const [error, finding] = failure(
        thrown,
        attempt.progress.rule,
        attempt.variables.length > 0 ? withoutPaths : undefined,
      );
      return { ...verdictOf([finding], attempt), error };
    }
  };
}

/** Matches the rules that share an id. An event that cannot be judged gives a finding that blocks. */
export function createMatcher(rules: CompiledRule[], models: Models[] = []): Matcher {
  const evaluate = createEvaluator({ format: POLICY_FORMAT, rules, models });
  return (event, options) => evaluate(event, options).findings;
}

const decisionOf = ({ action, observed }: Finding): Decision => (action === "log" || observed ? "allow" : action);

function verdictOf(findings: Finding[], { analysis = analysisOf([]), variables }: Attempt): Verdict {
  const { effects, flows, doubts, scripts } = analysis;
  const rank = findings.reduce((highest, finding) => Math.max(highest, rankOf(decisionOf(finding))), 0);
  const verdict: Verdict = {
    decision: DECISIONS[rank] ?? "block",
    findings,
    effects,
    flows,
    doubts,
    ...(scripts && { scripts }),
  };
  if (variables.length > 0) verdict.variables = [...new Set(variables)];
  return verdict;
}

/** Without repeats: a floor rule and its override, or a rule and its `on_doubt`, often say the same. */
function inOrder(ranked: [number, Finding][]): Finding[] {
  const kept = new Map<string, Finding>();
  for (const [, finding] of ranked.sort(([one], [other]) => one - other)) {
    const key = `${finding.action} ${finding.observed} ${finding.rule}`;
    if (!kept.has(key)) kept.set(key, finding);
  }
  return [...kept.values()];
}
