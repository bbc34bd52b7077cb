// npm, pnpm, yarn, bun and `node --run`: which scripts of which packages a call runs.
import { resolvePath } from "../../effects/paths.js";
import type { Project, Runner, TaskCall, Word } from "../runner.js";
import { entriesOf, nearestPackage, type Package, runPackageScript } from "./package.js";
import { everyPackage, filtered, matches, workspaceOf } from "./workspaces.js";

const INSTALL = "preinstall install postinstall prepublish preprepare prepare postprepare";
const PACK = "prepack prepare postpack";

/** The project's own scripts that a subcommand runs along the way. */
const LIFECYCLES = new Map([
  ...["install", "ci", "install-test", "install-ci-test"].map((name) => [name, INSTALL] as const),
  ["add", INSTALL],
  ["rebuild", "preinstall install postinstall prepare"],
  ["pack", PACK],
  ["publish", `prepublishOnly ${PACK} publish postpublish`],
  ["version", "preversion version postversion"],
]);

/** Subcommands that are short for `run` and their own name. bun has a test runner and a bundler under two of them. */
const SHORT_FORMS = new Set(["test", "start", "stop", "restart", "build", "dev", "lint", "format", "clean", "watch"]);

/** The packages that the flags before the word at `end` choose. */
function chosenPackages(call: TaskCall, project: Project, end?: number): Package[] {
  const isNpm = call.program === "npm";
  const folder = resolvePath(call.folder, (isNpm && call.values("--prefix").at(-1)) || ".");
  // The model reads npm's `-ws` as `-w s`.
  const hasShortAll = isNpm && call.words.includes("-ws");
  const filters = ["--workspace", "--filter", "--filter-prod"]
    .flatMap((flag) => call.values(flag, end))
    .filter((filter) => !hasShortAll || filter !== "s");
  const withRoot = call.has("--include-workspace-root", end) || call.has("--workspace-root", end);
  const takesAll = hasShortAll || call.has("--workspaces", end) || call.has("--recursive", end);
  if (filters.length === 0 && !takesAll && !withRoot) return [nearestPackage(project, folder) ?? []].flat();
  const workspace = workspaceOf(project, folder);
  const members = filters.length > 0 || takesAll ? filtered(workspace, folder, filters) : [];
  return withRoot && workspace.root ? [workspace.root, ...members] : members;
}

function runLifecycle(call: TaskCall, project: Project, names: string): void {
  const { program, operands, subcommand } = call;
  const installs = names === INSTALL;
  if (call.has("--ignore-scripts") || (installs && (call.has("--global") || call.has("--dry-run")))) return;
  // npm leaves the project's scripts out when it is given packages, and a bare `npm version` only prints.
  if (program === "npm" && (operands.length > 0 ? installs : subcommand?.text === "version")) return;
  const owners = chosenPackages(call, project);
  const [first] = owners;
  if (installs && first && !call.has("--filter") && !call.has("--workspace"))
    owners.push(...everyPackage(workspaceOf(project, first.folder)).filter(({ path }) => path !== first.path));
  for (const owner of owners)
    for (const name of names.split(" ")) runPackageScript(project, owner, name, { ...call, words: [], alone: true });
}

/** npm keeps the flags before `--`. The others hand over all that follows the script's name. */
function wordsAfter(call: TaskCall, { at }: Word): string[] {
  if (call.program === "npm") return call.operands.filter((word) => word.at > at).map(({ text }) => text);
  return call.words.slice(call.words[at + 1] === "--" ? at + 2 : at + 1);
}

function scriptsNamed({ program }: TaskCall, { scripts }: Package, name: string): string[] {
  if (program === "npm" && name === "restart" && !scripts.has(name)) return ["stop", "start"];
  // pnpm takes a regex. Its plain start is enough to narrow by, and matching that cannot be slow.
  const regex = program === "pnpm" ? /^\/(\^?)((?:[\w:-](?![?*{]))*)(.*)\/$/.exec(name) : null;
  if (!regex) return [name];
  const pattern = regex[3]?.includes("|") && !/^\([^()]*\)[^|]*$/.test(regex[3]) ? "*" : `${regex[2]}*`;
  return [...scripts.keys()].filter((each) => matches(regex[1] ? pattern : `*${pattern}`, each));
}

function runNamed(call: TaskCall, project: Project, name: Word): void {
  const { program } = call;
  const owners = chosenPackages(call, project);
  // Whether a flag after the name is the manager's or the script's differs between versions.
  if (program !== "npm" && name.at + 1 < call.words.length)
    owners.push(...chosenPackages(call, project, name.at).filter(({ path }) => !owners.some((o) => o.path === path)));
  const run = { ...call, words: wordsAfter(call, name), alone: program === "npm" && call.has("--ignore-scripts") };
  for (const owner of owners) {
    for (const script of scriptsNamed(call, owner, name.text))
      if (runPackageScript(project, owner, script, run)) project.claim(name.text);
    if (name.text === "start" && !owner.scripts.has("start") && project.read(`${owner.folder}/server.js`))
      project.run({ place: { file: owner.path, line: 1 }, text: "node server.js", folder: owner.folder });
  }
}

/** `yarn workspace NAME …`, `yarn workspaces run …` and `yarn workspaces foreach …` are yarn again, in other folders. */
function runInWorkspaces(call: TaskCall, project: Project): void {
  const [first, second] = call.operands;
  const isOne = call.subcommand?.text === "workspace";
  if (!first || !second || !(isOne || first.text === "run" || first.text === "foreach")) return;
  const workspace = workspaceOf(project, call.folder);
  const filters = isOne ? [first.text] : call.values("--include");
  const excluded = call.values("--exclude").map((name) => `!${name}`);
  const owners = filtered(workspace, call.folder, [...filters, ...excluded]);
  if (first.text === "foreach" && filters.length === 0 && workspace.root) owners.push(workspace.root);
  if (owners.length > 0) project.claim(second.text);
  for (const { folder } of owners)
    project.run({ place: undefined, text: 'yarn "$@"', folder, words: call.words.slice(second.at) });
}

/** `npm pkg set scripts.NAME=TEXT` gives a later part of the same command something to run. */
function setScripts(call: TaskCall, project: Project): void {
  const settings = call.operands.flatMap(({ text }) => {
    const [, name, script] = /^scripts[.[]["']?([^=]*?)["']?\]?=(.*)/s.exec(text) ?? [];
    return name && script !== undefined ? [[name, script] as const] : [];
  });
  for (const { path, json, scripts } of settings.length > 0 ? chosenPackages(call, project) : []) {
    const changed = { ...Object.fromEntries(entriesOf(json)), scripts: Object.fromEntries([...scripts, ...settings]) };
    project.write(path, JSON.stringify(changed, null, 2));
  }
}

export const packageManager: Runner = (call, project) => {
  const { program, subcommand, operands } = call;
  const [first] = operands;
  const name = subcommand?.text ?? (program === "yarn" && !first && !call.has("-v") ? "install" : "run");
  const lifecycle = LIFECYCLES.get(name);
  if (lifecycle) runLifecycle(call, project, lifecycle);
  if (name === "run" && first && (subcommand || program !== "npm")) runNamed(call, project, first);
  else if (name === "pkg" && first?.text === "set") setScripts(call, project);
  else if (name.startsWith("workspace")) runInWorkspaces(call, project);
  else if (subcommand && name.endsWith("-test")) runNamed(call, project, { text: "test", at: call.words.length });
  else if (subcommand && SHORT_FORMS.has(name) && (program !== "bun" || call.has("--filter")))
    runNamed(call, project, subcommand);
};

export const nodeRun: Runner = (call, project) => {
  const name = call.values("--run").at(-1);
  const owner = name === undefined ? undefined : nearestPackage(project, call.folder);
  const words = call.operands.map(({ text }) => text);
  if (name === undefined || !owner || !runPackageScript(project, owner, name, { ...call, words, alone: true })) return;
  if (words[0] !== undefined) project.claim(words[0]);
};
