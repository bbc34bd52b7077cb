import { emptyInspection } from "../../../grammar/effects/inspection.js";
import { EFFECT_FIELDS, type Effects, type ReadEffect, type ScriptLine } from "../../../grammar/effects/types.js";
import type { Host } from "../../../grammar/host.js";
import { findModel } from "../../../grammar/programs/catalog.js";
import type { Subject } from "../activity/subject.js";
import type { Models } from "../compiled.js";
import { activitiesOf } from "../events/activities.js";
import { contextOf, NO_MODELS, readEvent } from "../events/read.js";
import { withNames, withStandIns } from "../hidden-values.js";
import type { PolicyEvent } from "../types.js";

const MOST_PROGRAMS = 100;

/**
 * The guesses that rules are matched against, for people to read. Any word may be a host or a program to a rule that
 * spells it; only those that look like one are listed. Throws for a malformed event, and past the limit on guesses.
 */
export function guessesOf(event: PolicyEvent, models: Models = NO_MODELS, host?: Host): Effects {
  const { effects } = emptyInspection();
  const seen = new Set<string>();
  for (const activity of activitiesOf(withStandIns(contextOf(readEvent(event), models, host)))) {
    if (activity.inspection.doubts.some(({ reason }) => reason === "limit")) continue;
    for (const subject of EFFECT_FIELDS.flatMap((field) => activity.guessed(field))) {
      if (subject.kind === "call" && (effects.exec.length >= MOST_PROGRAMS || !findModel(subject.by, models.programs)))
        continue;
      const key = keyOf(subject);
      if (!seen.has(key)) add(effects, activity.placed(subject));
      seen.add(key);
    }
  }
  return withNames(effects);
}

function keyOf(subject: Subject): string {
  if (subject.kind === "call") return `${subject.by} ${subject.span?.[0]}`;
  if (subject.kind === "path") return `${subject.field} ${subject.op} ${subject.path}`;
  return `${subject.target.host} ${subject.target.port} ${subject.target.nameOnly}`;
}

function add(effects: Effects, subject: Subject & { script?: ScriptLine }): void {
  const { by, span, script, remote } = subject;
  const common = { may: true as const, ...(span && { span }), ...(script && { script }), ...(remote && { remote }) };
  if (subject.kind === "call")
    effects.exec.push({ program: by, argv: subject.evidence().split(" "), env: {}, ...common });
  else if (subject.kind === "host") {
    const { host, port, class: hostClass, nameOnly } = subject.target;
    if (!nameOnly) effects.net_dst.push({ host, ...(port !== undefined && { port }), class: hostClass, by, ...common });
  } else {
    const { path, op, target } = subject;
    const effect: ReadEffect = { path, by, ...common };
    if (target.reach === "tree") effect.tree = true;
    if (target.segments.some((segment) => typeof segment !== "string")) effect.glob = true;
    if (op) effects.writes.push({ ...effect, op });
    else effects.reads.push(effect);
  }
}
