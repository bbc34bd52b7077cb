import { emptyInspection } from "../../grammar/effects/inspection.js";
import { EFFECT_FIELDS } from "../../grammar/effects/types.js";
import type { CompiledRule, Models } from "./compiled.js";
import { readEvent } from "./events/read.js";
import { NO_MODELS, scenesOf } from "./events/scenes.js";
import { Progress } from "./progress.js";
import { findingsOf } from "./rules/findings.js";
import { planFor } from "./rules/plan.js";
import { Scene } from "./scene/scene.js";
import type { PolicyEvent } from "./types.js";

/**
 * Whether the rule would still match if no effect of the command had been found and all of it were in doubt.
 * An event without shell text is never in such doubt, so it is matched as it is. Throws for a malformed event.
 */
export function matchesByFallbackAlone(
  rule: CompiledRule,
  event: PolicyEvent,
  models: Models[] = [],
  progress = new Progress(),
): boolean {
  const set = rule.models ?? 0;
  const scenes = scenesOf({ situation: readEvent(event), models: models[set] ?? NO_MODELS });
  const plan = planFor([{ ...rule, onDoubt: undefined }], set, event.type, Boolean(event.mcp_server));
  return findingsOf(plan, event.type === "shell" ? [withoutEffects(scenes[0])] : scenes, progress).length > 0;
}

function withoutEffects({ stage, text, inspection: { directories, doubts } }: Scene): Scene {
  const inspection = { ...emptyInspection(), directories, doubts: [...doubts] };
  inspection.doubts.unshift({ fields: [...EFFECT_FIELDS], reason: "syntax", text, span: [0, text.length] });
  return new Scene(stage, text, inspection);
}
