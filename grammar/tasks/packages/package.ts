// A package.json, and its scripts.
import { isExact } from "../../effects/marks.js";
import { parentOf } from "../../effects/paths.js";
import { findFile, foldersUpFrom, type TaskFile } from "../files.js";
import type { Project } from "../runner.js";

export interface Package extends TaskFile {
  folder: string;
  name: string;
  json: unknown;
  scripts: Map<string, string>;
}

export interface ScriptRun {
  /** The package manager, and the folder that it was started in. */
  program: string;
  startFolder: string;
  words?: readonly string[];
  /** Leaves out the `pre` and `post` scripts. */
  alone?: boolean;
}

export const entriesOf = (json: unknown): [string, unknown][] =>
  typeof json === "object" && json !== null ? Object.entries(json) : [];

export const fieldOf = (json: unknown, ...keys: string[]): unknown =>
  keys.reduce((value, key) => entriesOf(value).find(([name]) => name === key)?.[1], json);

export const stringsIn = (json: unknown): string[] =>
  Array.isArray(json) ? json.filter((item) => typeof item === "string") : [];

const STRING_OR_EXTRA = /("(?:\\.|[^"\\\n])*"?)|\/\/[^\n]*|\/\*.*?(?:\*\/|$)|,(?=\s*[\]}])/gs;

/** bun and turbo take comments and trailing commas. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.trim().replace(STRING_OR_EXTRA, "$1"));
  } catch {
    return undefined;
  }
}

export function parseJson(project: Project, { path, text }: TaskFile): unknown {
  const json = jsonIn(text);
  if (json === undefined) project.doubt({ file: path, line: 1 }, text);
  return json;
}

export function packageIn(project: Project, folders: readonly string[]): Package | undefined {
  const file = findFile(project, folders, ["package.json"]);
  if (!file) return undefined;
  const json = parseJson(project, file);
  const scripts = new Map<string, string>();
  for (const [name, text] of entriesOf(fieldOf(json, "scripts"))) if (typeof text === "string") scripts.set(name, text);
  const name = fieldOf(json, "name");
  return { ...file, folder: parentOf(file.path), name: typeof name === "string" ? name : "", json, scripts };
}

export const nearestPackage = (project: Project, folder: string): Package | undefined =>
  packageIn(project, foldersUpFrom(folder));

function lineOf({ text }: Package, name: string): number {
  const key = JSON.stringify(name);
  let at = Math.max(0, text.search(/"scripts"\s*:\s*\{/));
  do at = text.indexOf(key, at + 1);
  while (at >= 0 && !/^\s*:/.test(text.slice(at + key.length, at + key.length + 80)));
  return text.slice(0, Math.max(0, at)).split("\n").length;
}

/** Those of the package manager's variables that the script names. */
function variablesFor(owner: Package, name: string, text: string, run: ScriptRun): Map<string, string> {
  const variables = new Map<string, string>();
  for (const [variable, field] of text.matchAll(/\b(?:npm_package_(\w+)|npm_lifecycle_event|npm_execpath|INIT_CWD)/g)) {
    const own = { npm_lifecycle_event: name, npm_execpath: run.program, INIT_CWD: run.startFolder }[variable];
    const value = own ?? fieldOf(owner.json, ...(field ?? "").split(/(?<=^config)_/));
    if (typeof value === "string") variables.set(variable, value);
  }
  return variables;
}

function runOne(project: Project, owner: Package, name: string, run: ScriptRun, words: readonly string[] = []): void {
  const script = owner.scripts.get(name);
  if (!script) return;
  const variables = variablesFor(owner, name, script, run);
  project.run({
    place: { file: owner.path, line: lineOf(owner, name) },
    text: words.length > 0 ? `${script} "$@"` : script,
    folder: owner.folder,
    variables,
    words,
  });
}

/** False if the package has no such script. */
export function runPackageScript(project: Project, owner: Package, name: string, run: ScriptRun): boolean {
  if (!isExact(name)) project.doubt({ file: owner.path, line: 1 }, [...owner.scripts.values()].join("\n"));
  if (!owner.scripts.has(name)) return false;
  if (!run.alone) runOne(project, owner, `pre${name}`, run);
  runOne(project, owner, name, run, run.words);
  if (!run.alone) runOne(project, owner, `post${name}`, run);
  return true;
}
