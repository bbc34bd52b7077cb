// No variable's value may show in a verdict, even cut, joined or normalised. Searching for it could not hold that. So
// what a verdict shows comes from a second analysis, in which each variable holds only its own name.
import { type Analysis, EFFECT_FIELDS, type NetworkEffect, type Span } from "../../grammar/effects/types.js";
import type { Host } from "../../grammar/host.js";
import type { Activity } from "./activity/activity.js";
import { evidenceOf, overlap } from "./activity/subject.js";
import { activitiesOf, analysisOf } from "./events/activities.js";
import type { EventContext } from "./events/read.js";
import { excerpt } from "./rules/matches.js";
import type { Finding } from "./types.js";

/** These stand for the `$`, which a nested shell would expand again. An absolute path stays one. */
const [RELATIVE, ABSOLUTE] = ["\uFDE0", "\uFDE1"];
const STAND_IN = /\uFDE0|\/?\uFDE1/g;
const HOST_IN_ADDRESS = /^(?:\w+:\/\/)?(?:[^/]*@)?([^/:?#]*)/;

const named = (text: string): string => text.replace(STAND_IN, "$$");

/** A copy with `$NAME` for each stand-in. */
export const withNames = <Shown>(shown: Shown): Shown => JSON.parse(named(JSON.stringify(shown)));

export function withStandIns(context: EventContext): EventContext {
  const { host } = context;
  const variable: Host["variable"] = (name) => {
    const value = host.variable?.(name);
    return value && (value.startsWith("/") ? `/${ABSOLUTE}` : RELATIVE) + name;
  };
  return host.variable ? { ...context, host: { ...host, variable } } : context;
}

export const variablesUsedBy = (activities: readonly Activity[]): string[] =>
  activities.flatMap(({ inspection }) => [...(inspection.variables ?? [])]);

/** A stand-in is no host's name, so it is put in as typed, with the class of the real one. */
function nameHosts({ inspection }: Activity, real: readonly NetworkEffect[]): void {
  for (const [at, effect] of inspection.effects.net_dst.entries()) {
    const host = HOST_IN_ADDRESS.exec(named(inspection.operands.net_dst[at]?.text ?? ""))?.[1];
    if (!host?.includes("$")) continue;
    effect.host = host;
    effect.class = real.find(({ span }) => overlap(span, effect.span))?.class ?? effect.class;
  }
}

/** What may be shown of an event whose analysis used a variable's value. */
export class Disguise {
  readonly activities: readonly Activity[];
  readonly analysis: Analysis;

  constructor(context: EventContext, real: Analysis) {
    this.activities = activitiesOf(withStandIns(context));
    for (const activity of this.activities) nameHosts(activity, real.effects.net_dst);
    // A doubt quotes what was typed, but for the cause of a limit.
    const doubts = real.doubts.map((it) => (it.reason === "limit" ? { ...it, text: withoutPaths(it.text) } : it));
    this.analysis = { ...withNames(analysisOf(this.activities)), doubts };
  }

  finding(finding: Finding): Finding {
    const { evidence, span } = finding;
    if (this.activities.some(({ text }) => text.includes(evidence))) return finding;
    const field = EFFECT_FIELDS.find((name) => name === finding.field);
    const subjects = field ? this.activities.flatMap((activity) => activity.foundAt(field, span)) : [];
    const texts = subjects.map((subject) => excerpt(named(evidenceOf(subject)), 0));
    if (texts.includes(evidence)) return finding;
    return { ...finding, evidence: texts.find((text) => text.includes("$")) ?? this.typedAt(span) };
  }

  private typedAt(span: Span | undefined): string {
    const text = this.activities.find((activity) => activity.text !== "")?.text ?? "";
    return excerpt(span ? text.slice(...span) : text, 0);
  }
}

/** Undefined if the variables that were used have no value to hide. */
export const disguiseFor = (context: EventContext, used: readonly string[], real: Analysis): Disguise | undefined =>
  used.some((name) => context.host.variable?.(name)) ? new Disguise(context, real) : undefined;

/** For what the machine says about a path, in an error or at a limit, where the path may hold a value. */
export const withoutPaths = (text: string): string => text.replace(/['"]?\/.*/s, "…");
