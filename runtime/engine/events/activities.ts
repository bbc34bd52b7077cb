import { inspectIn } from "../../../grammar/effects/inspect.js";
import type { Inspection } from "../../../grammar/effects/inspection.js";
import { joinRecordings, placedInCommand, toAnalysis } from "../../../grammar/effects/recording.js";
import { Setting } from "../../../grammar/effects/state/shell.js";
import type { Analysis } from "../../../grammar/effects/types.js";
import { Activity } from "../activity/activity.js";
import { valuesOf } from "../facts/given.js";
import { toolValues } from "../guesses/input.js";
import { opsNamedBy } from "../guesses/op-words.js";
import { NativeEffects } from "./native.js";
import { onlyReads, plainInputOf } from "./plain-input.js";
import { absolute, type EventContext } from "./read.js";
import { commandsIn, placesIn, textsIn, toolInput, toolModel, toolNames, valuesAt } from "./tools.js";

/** What an event does. That is one activity, and one more for each command that a tool runs. */
export function activitiesOf(context: EventContext): [Activity, ...Activity[]] {
  const { event } = context;
  if (event.type === "shell") return [shellActivity(context, event.command ?? "")];
  if (event.type === "tool" || event.type === "mcp") return toolActivities(context);

  const native = new NativeEffects(context);
  const { path = "", url = "", op, tree, glob } = event;
  if (event.type === "file_read") native.touch(path, { tree, glob });
  else if (event.type === "file_write") native.touch(path, { op: op ?? "write", tree, glob });
  else if (event.type === "network") native.reach(url);
  return [new Activity(context, event.type === "network" ? url : "", native.inspection)];
}

function shellActivity(context: EventContext, command: string): Activity {
  const { cwd, home, workspace, event, models, host } = context;
  const setting = new Setting(cwd, home, models.programs, host);
  setting.remotes = valuesOf(event.facts?.["git.remote"]);
  setting.workspace = workspace;
  const inspection = inspectIn(setting, command, event.shell ?? undefined);
  return new Activity(context, inspection.typedText ?? command, inspection);
}

function toolActivities(context: EventContext): [Activity, ...Activity[]] {
  const { event, cwd, home } = context;
  const names = toolNames(event);
  const input = toolInput(event);
  const model = toolModel(names, context.models);
  const texts = (keys: string[] | undefined): string[] => textsIn(valuesAt(input, keys)).map(([, text]) => text);

  const native = new NativeEffects(context);
  for (const path of texts(model?.reads)) native.touch(path, {});
  for (const path of texts(model?.writes)) native.touch(path, { op: "write" });
  for (const path of texts(model?.deletes)) native.touch(path, { op: "delete", tree: true });
  for (const url of texts(model?.net_dst)) native.reach(url);
  passInputsToOutputs(native.inspection);

  // A model none of whose keys is in the input may have them wrong, so it does not end the guessing.
  const keys = Object.values(model ?? {}).flat();
  const isRead = model !== undefined && (keys.length === 0 || texts(keys).length > 0);
  const values = isRead
    ? undefined
    : toolValues(names[0] ?? event.type, placesIn(input), cwd, opsNamedBy(names.join(" ")));
  if (values) values.onlyReads = onlyReads(names, input);
  const plain = isRead ? undefined : plainInputOf(names, input);
  for (const sql of plain?.sql ?? texts(model?.sql)) native.query(sql);
  const commands =
    plain?.commands.map(({ command, folder }) =>
      shellActivity(folder ? { ...context, cwd: absolute(folder, cwd, home) } : context, command),
    ) ??
    valuesAt(input, model?.exec)
      .flatMap(commandsIn)
      .map((command) => shellActivity(context, command));
  return [new Activity(context, "", native.inspection, values), ...commands];
}

function passInputsToOutputs({ effects, flows }: Inspection): void {
  const { reads, writes, net_dst } = effects;
  for (const from of reads) for (const to of [...net_dst, ...writes]) flows.push({ from, to });
  for (const from of net_dst) for (const to of writes) flows.push({ from, to });
}

/** The public part of the activities' inspections, as one. */
export const analysisOf = (activities: readonly Activity[]): Analysis =>
  toAnalysis(joinRecordings(activities.map(({ inspection }) => placedInCommand(inspection))));
