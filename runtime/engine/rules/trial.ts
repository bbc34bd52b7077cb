import { isKnown } from "../../../grammar/effects/marks.js";
import type { EffectField } from "../../../grammar/effects/types.js";
import type { Hit } from "../paths/match.js";
import type { Progress } from "../progress.js";
import type { Scene } from "../scene/scene.js";
import { evidenceOf, type Subject } from "../scene/subject.js";
import { coversSubject, entriesInForce } from "./allowlist.js";
import { egressFires } from "./egress.js";
import { arrivalAt, mayArriveAsCode, mayRunData } from "./flow.js";
import type { MatcherLookup, Visitor } from "./lookup.js";
import { excerpt, type Matches } from "./matches.js";
import { stands } from "./narrow.js";
import type { FieldRules, Part } from "./plan.js";
import { TextTrial } from "./text-trial.js";

/** Tries rules on the effects and guesses of one scene. */
export class Trial implements Visitor<Part> {
  constructor(
    private readonly scene: Scene,
    private readonly matches: Matches,
    private readonly progress: Progress,
  ) {}

  onField({ field, lookup, onCode }: FieldRules): void {
    const { scene } = this;
    if (lookup) this.onEffects(field, lookup);
    if (onCode && mayRunData(scene) && onCode.sources.some((from) => mayArriveAsCode(from, scene)))
      this.onEffects(field, onCode.lookup);
  }

  private onEffects(field: EffectField, lookup: MatcherLookup<Part>): void {
    const { scene } = this;
    for (const subject of scene.found(field)) this.onSubject(subject, lookup);
    if (field === "exec" && lookup.hasPatterns && scene.stage.situation.event.type !== "network")
      new TextTrial(scene, this.matches, this.progress).onBlankedCommand(lookup.patterns);
    for (const subject of scene.guessed(field, lookup)) this.onSubject(subject, lookup);
  }

  watch(part: Part | undefined): void {
    if (part) this.progress.enter(part.rule);
    else this.progress.leave();
  }

  private onSubject(subject: Subject, lookup: MatcherLookup<Part>): void {
    lookup.hits(subject, this.scene, this);
    this.watch(undefined);
  }

  isSettled(part: Part, { field, guess }: Subject): boolean {
    return this.matches.isSettled(part, field, guess !== undefined);
  }

  onHit(part: Part, subject: Subject, hit: Hit): void {
    const { scene, matches } = this;
    const { rule } = part;
    const { field, guess, span } = subject;
    if (this.isSettled(part, subject) || !stands(rule, subject, hit, scene)) return;
    const { agent } = scene.stage.situation.event;
    if (rule.egress && !(subject.kind === "host" && egressFires(rule.egress, subject.target, agent))) return;
    this.watch(part);
    const arrival = rule.from ? arrivalAt(subject, rule.from, scene) : "found";
    if (!arrival) return;
    if (entriesInForce(rule, scene, "").some((entry) => coversSubject(entry, subject, hit, scene))) {
      matches.addExcused(part);
      return;
    }
    const isUnnamed = subject.kind === "call" && !rule.from && !subject.names.every(isKnown);
    const fallback = guess !== undefined || arrival === "guessed" || isUnnamed;

    const doubt =
      (fallback && scene.doubtOn(field, span)) || (fallback && rule.from ? scene.inspection.doubts[0] : undefined);
    matches.add(part, { field, evidence: excerpt(evidenceOf(subject), 0), fallback, doubt: doubt?.text, span });
  }
}
