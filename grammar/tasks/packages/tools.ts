// Programs that run several package scripts.
import { withoutGlobs } from "../../effects/marks.js";
import { findFile } from "../files.js";
import type { Project, Runner, TaskCall } from "../runner.js";
import { fieldOf, nearestPackage, type Package, parseJson, runPackageScript, stringsIn } from "./package.js";
import { everyPackage, filtered, matches, withDependencies, workspaceOf } from "./workspaces.js";

/** The operands before `--`, and the words after it. */
function divided({ words, operands }: TaskCall): [names: string[], passed: string[]] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return [operands.filter(({ at }) => at < end).map(({ text }) => withoutGlobs(text)), words.slice(end + 1)];
}

/** A task is a pattern for scripts' names, and then shell text for their arguments. */
function runMatching(call: TaskCall, project: Project, task: string, fits: typeof matches): void {
  const owner = nearestPackage(project, call.folder);
  if (!owner) return;
  const [, pattern = "", rest = ""] = /^\s*(\S*)\s*(?:--\s)?(.*)/s.exec(task) ?? [];
  const text = rest.replace(/\{([@*]|\d+)\}/g, (_, which) => `"\${${which}}"`);
  const names = [...owner.scripts.keys()].filter((name) => fits(pattern, name));
  for (const name of names.length > 0 ? names : [pattern]) {
    if (text === "") runPackageScript(project, owner, name, { ...call, program: "npm", words: [] });
    else {
      const variables = new Map([["npm_lifecycle_event", name]]);
      const step = { text: `npm run "$npm_lifecycle_event" -- ${text}`, words: divided(call)[1], variables };
      project.run({ place: undefined, folder: owner.folder, ...step });
    }
  }
}

/** `*` stops at a colon, and `**` does not. */
const fitsByParts = (pattern: string, name: string): boolean =>
  matches(pattern, name) && (pattern.includes("**") || pattern.split(":").length === name.split(":").length);

/** `{a,b}` is either. */
function alternatives(task: string): string[] {
  const [, before, choices, after] = /^([^\s{]*)\{([^\s{}]*,[^\s{}]*)\}(.*)/s.exec(task) ?? [];
  return choices ? choices.split(",").map((choice) => `${before}${choice}${after}`) : [task];
}

export const runAll: Runner = (call, project) => {
  for (const task of divided(call)[0].flatMap(alternatives)) runMatching(call, project, task, fitsByParts);
};

/** `lint:*(!fix)` leaves out the names that hold `fix`. */
function fitsUnlessOmitted(pattern: string, name: string): boolean {
  const [, kept = pattern, omitted] = /^(.*)\(!([^)]+)\)$/.exec(pattern) ?? [];
  return matches(kept, name) && !(omitted && name.includes(omitted));
}

export const concurrently: Runner = (call, project) => {
  for (const { text } of call.operands) {
    const task = /^(?:npm|pnpm|yarn|bun|node):(.+)/s.exec(withoutGlobs(text))?.[1];
    if (task === undefined) continue;
    project.claim(text);
    runMatching(call, project, task, fitsUnlessOmitted);
  }
};

export const lerna: Runner = (call, project) => {
  const [[verb, name], words] = divided(call);
  if (verb !== "run" || name === undefined) return;
  const filters = [...call.values("--scope"), ...call.values("--ignore").map((each) => `!${each}`)];
  for (const owner of filtered(workspaceOf(project, call.folder), call.folder, filters))
    runPackageScript(project, owner, name, { ...call, program: "npm", words });
};

export const turbo: Runner = (call, project) => {
  if (call.has("--dry-run") || call.has("--graph")) return;
  const [names, words] = divided(call);
  const workspace = workspaceOf(project, call.folder);
  const all = everyPackage(workspace);
  const file = findFile(project, [workspace.folder], ["turbo.json", "turbo.jsonc"]);
  const settings = file && parseJson(project, file);
  const tasks = fieldOf(settings, "tasks") ?? fieldOf(settings, "pipeline");
  const done = new Set<string>();

  /** `package#task` names its own package, and `^task` those that the owners depend on. */
  function runTask(task: string, owners: Package[], passed: string[]): void {
    const [name = "", scope] = task.replace(/^\^/, "").split("#").reverse();
    let chosen = task.startsWith("^") ? withDependencies(owners, all).slice(owners.length) : owners;
    if (scope) chosen = all.filter((each) => (scope === "//" ? each === workspace.root : each.name === scope));
    for (const owner of chosen) {
      if (done.has(`${owner.path}#${name}`)) continue;
      done.add(`${owner.path}#${name}`);
      const entry = fieldOf(tasks, `${owner.name}#${name}`) ?? fieldOf(tasks, name);
      for (const earlier of stringsIn(fieldOf(entry, "dependsOn"))) runTask(earlier, [owner], []);
      runPackageScript(project, owner, name, { ...call, program: "npm", words: passed });
    }
  }

  const filters = call.values("--filter");
  for (const name of names.slice(names[0] === "run" || names[0] === "watch" ? 1 : 0)) {
    runTask(name, filtered(workspace, call.folder, filters), words);
    if (filters.length === 0 && fieldOf(tasks, `//#${name}`)) runTask(`//#${name}`, [], words);
  }
};
