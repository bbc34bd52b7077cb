import { isDeepStrictEqual } from "node:util";
import type { Adapter } from "../../agents/adapter.js";
import type { Scope } from "../../agents/setup.js";
import { messageOf } from "../../user-error.js";
import { entriesFor, NO_PRELOAD } from "./command-line.js";
import { installedIn, valueAt } from "./entries.js";
import { settingsPath } from "./install.js";
import { hasComment } from "./json-edit.js";
import { activeOffSwitches, obstaclesTo } from "./obstacles.js";
import { probe } from "./probe.js";
import { readSettings } from "./settings-file.js";

export interface Installation {
  scope: Scope;
  file: string;
  command: string;
  /** The command started and loaded the policy. */
  runs: boolean;
  /** It denied a call that it must block. */
  blocks: boolean;
}

export interface AgentStatus {
  agent: string;
  installed: boolean;
  /** Installed, and without a problem. */
  ok: boolean;
  installations: Installation[];
  problems: string[];
  trust_steps: string[];
  notes: string[];
  subagent_gate: string;
}

export async function statusOf(adapter: Adapter, scopes: Scope[]): Promise<AgentStatus> {
  const problems: string[] = [];
  const notes = [...adapter.setup.blindSpots];
  if (!adapter.canAsk({})) notes.unshift("It cannot ask from a hook, so `ask` denies.");
  // In the home folder, the project's file is the user's.
  const distinct = scopes.filter(
    (scope) => scope === scopes[0] || settingsPath(adapter, scope) !== settingsPath(adapter, "user"),
  );
  const installations = distinct.flatMap((scope) => {
    try {
      return examine(adapter, scope, problems, notes) ?? [];
    } catch (error) {
      problems.push(messageOf(error));
      return [];
    }
  });
  const installed = installations.length > 0;
  if (installed) problems.push(...activeOffSwitches(adapter));
  const obstacles: string[][] = [];
  for (const { scope } of installations) obstacles.push(await obstaclesTo(adapter, scope));
  // One hook that runs is enough.
  (obstacles.some((found) => found.length === 0) ? notes : problems).unshift(...obstacles.flat());
  return {
    agent: adapter.name,
    installed,
    ok: installed && problems.length === 0,
    installations,
    problems: [...new Set(problems)],
    trust_steps: [...new Set(installations.flatMap(({ scope }) => adapter.setup.trustSteps(scope)))],
    notes,
    subagent_gate: adapter.subagents.support,
  };
}

function examine(adapter: Adapter, scope: Scope, problems: string[], notes: string[]): Installation | undefined {
  const { path: file, text } = readSettings(settingsPath(adapter, scope));
  const [[event, entry] = ["", {}], ...others] = Object.entries(entriesFor(adapter, scope));
  const hooks = installedIn(text);
  const hook = hooks.find((found) => found.event === event);
  if (hook === undefined) return undefined;
  const { command } = hook;
  const [expected] = installedIn(JSON.stringify({ hooks: { [event]: [entry] } }));
  const again = `Run \`policyc hook install --agent ${adapter.name}${scope === "project" ? " --project" : ""}\`.`;
  if (command !== expected?.command) {
    // A cloned repository could put any command there.
    if (scope === "project" && command !== expected?.command.replace(NO_PRELOAD, "")) {
      problems.push(`The command in ${file} is not the one that this policyc installs, so it was not tried. ${again}`);
      return { scope, file, command, runs: false, blocks: false };
    }
    notes.unshift(`The command in ${file} differs from the one that this policyc would install now.`);
  } else if (!isDeepStrictEqual(guardKeys(valueAt(text, hook.path.slice(0, 3)), hook.path[4]), guardKeys(entry, 0))) {
    problems.push(`The entry in ${file} was edited, and may miss calls or fail open. ${again}`);
  }
  for (const [name] of others.filter(([name]) => !hooks.some((found) => found.event === name))) {
    notes.unshift(`${file} has no ${name} entry, which this policyc would install. ${again}`);
  }
  if (hasComment(text) && !adapter.setup.readsComments) {
    notes.unshift(`${file} has comments, which ${adapter.title} may not accept.`);
  }
  const { runs, blocks, problems: found, warnings = [] } = probe(adapter, command);
  notes.unshift(...warnings.filter((warning) => !notes.includes(warning)));
  problems.push(...found);
  return { scope, file, command, runs, blocks };
}

/** An entry as it bears on one hook: the user's other hooks may share its group. */
function guardKeys(entry: unknown, index: unknown): object {
  const { hooks, matcher, ...rest } = entry as { hooks?: object[]; matcher?: string };
  return { ...rest, ...hooks?.[Number(index)], matcher: ["", "*", ".*"].includes(matcher ?? "") ? "" : matcher };
}
