import { valuesOf } from "../../../grammar/effects/guesses/material.js";
import { opsNamedBy } from "../../../grammar/effects/guesses/op-words.js";
import { effectId } from "../../../grammar/effects/ids.js";
import { inspectIn } from "../../../grammar/effects/inspect.js";
import { emptyInspection, type Inspection } from "../../../grammar/effects/inspection.js";
import { Setting } from "../../../grammar/effects/state/shell.js";
import { type Analysis, EFFECT_FIELDS, type EffectField, type EffectId } from "../../../grammar/effects/types.js";
import type { Models } from "../compiled.js";
import { Scene, type Stage } from "../scene/scene.js";
import { NativeEffects } from "./native.js";
import { commandsIn, placesIn, textsIn, toolInput, toolModel, toolNames, valuesAt } from "./tools.js";

export const NO_MODELS: Models = { programs: [], tools: {} };

/** What an event does. That is one scene, and one more for each command that a modelled tool runs. */
export function scenesOf(stage: Stage): [Scene, ...Scene[]] {
  const { event } = stage.situation;
  if (event.type === "shell") return [shellScene(stage, event.command ?? "")];
  if (event.type === "tool" || event.type === "mcp") return toolScenes(stage);

  const native = new NativeEffects(stage.situation, stage.resolve);
  const { path = "", url = "", op, tree, glob } = event;
  if (event.type === "file_read") native.touch(path, { tree, glob });
  else if (event.type === "file_write") native.touch(path, { op: op ?? "write", tree, glob });
  else if (event.type === "network") native.reach(url);
  return [new Scene(stage, event.type === "network" ? url : "", native.inspection)];
}

function shellScene(stage: Stage, command: string): Scene {
  const { situation, models, resolve } = stage;
  const { cwd, home, event } = situation;
  const setting = new Setting(cwd, home, models.programs, resolve);
  return new Scene(stage, command, inspectIn(setting, command, event.shell ?? undefined));
}

function toolScenes(stage: Stage): [Scene, ...Scene[]] {
  const { event, cwd } = stage.situation;
  const names = toolNames(event);
  const input = toolInput(event);
  const model = toolModel(names, stage.models);
  const texts = (keys: string[] | undefined): string[] => textsIn(valuesAt(input, keys)).map(([, text]) => text);

  const native = new NativeEffects(stage.situation, stage.resolve);
  for (const path of texts(model?.reads)) native.touch(path, {});
  for (const path of texts(model?.writes)) native.touch(path, { op: "write" });
  for (const path of texts(model?.deletes)) native.touch(path, { op: "delete", tree: true });
  for (const url of texts(model?.net_dst)) native.reach(url);
  passInputsToOutputs(native.inspection);

  // A model none of whose keys is in the input may have them wrong, so it does not end the guessing.
  const keys = Object.values(model ?? {}).flat();
  const isRead = model !== undefined && (keys.length === 0 || texts(keys).length > 0);
  const values = isRead ? undefined : valuesOf(placesIn(input), cwd, opsNamedBy(names.join(" ")));
  const commands = valuesAt(input, model?.exec).flatMap(commandsIn);
  const scene = new Scene(stage, "", native.inspection, values && { material: values, by: names[0] ?? event.type });
  return [scene, ...commands.map((command) => shellScene(stage, command))];
}

function passInputsToOutputs({ effects, flows }: Inspection): void {
  const ids = (field: EffectField): EffectId[] => effects[field].map((_, index) => effectId(field, index));
  for (const from of ids("reads")) for (const to of [...ids("net_dst"), ...ids("writes")]) flows.push({ from, to });
  for (const from of ids("net_dst")) for (const to of ids("writes")) flows.push({ from, to });
}

/** The public part of the scenes' inspections, as one. */
export function analysisOf(scenes: readonly Scene[]): Analysis {
  const { effects, flows, doubts } = (scenes.length === 1 && scenes[0]?.inspection) || emptyInspection();
  if (scenes.length === 1) return { effects, flows, doubts };
  const shifted = (id: EffectId): EffectId => {
    const [field, index] = id.split("/") as [EffectField, string];
    return effectId(field, effects[field].length + Number(index));
  };
  for (const { inspection } of scenes) {
    for (const flow of inspection.flows) flows.push({ ...flow, from: shifted(flow.from), to: shifted(flow.to) });
    for (const doubt of inspection.doubts) doubts.push(doubt);
    for (const field of EFFECT_FIELDS) {
      for (const effect of inspection.effects[field]) (effects[field] as unknown[]).push(effect);
    }
  }
  return { effects, flows, doubts };
}
