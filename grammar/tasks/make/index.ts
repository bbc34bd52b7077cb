import { isExact, isKnown, UNKNOWN, withoutGlobs } from "../../effects/marks.js";
import { eachWay } from "../choices.js";
import { findFile } from "../files.js";
import { CannotFollow, type Project, type Runner, type TaskCall } from "../runner.js";
import { Goals } from "./goals.js";
import { Makefile, namesIn } from "./makefile.js";
import { fixed, Variables } from "./variables.js";

const FILE_NAMES = ["GNUmakefile", "makefile", "Makefile"];
const RUNS_NO_RECIPE = ["-n", "-q", "-t"];

/** An outer Make hands its flags' letters and its command line's variables down in `MAKEFLAGS`. */
function inheritedWords(project: Project): string[] {
  const words = project.variable("MAKEFLAGS")?.match(/(?:\\.|\S)+/g) ?? [];
  return words.map((word) => word.replace(/\\(.)/g, "$1"));
}

function follow(call: TaskCall, variables: Variables, names: readonly string[]): void {
  const { project, place } = variables;
  const inherited = inheritedWords(project);
  const words = call.operands.map(({ text }) => withoutGlobs(text));
  const settings = [...inherited.filter((word) => /^\w+[:+?]*=/.test(word)), ...words.filter((w) => w.includes("="))];
  const goals = words.filter((word) => !word.includes("=") && !(call.has("-j") && /^[\d\uFDD0]+$/.test(word)));
  const isDryRun = RUNS_NO_RECIPE.some((flag) => call.has(flag)) || /^-?[a-z]*n[a-z]*$/.test(inherited[0] ?? "");
  const handedDown = [isDryRun ? "n" : "", ...settings.map((word) => word.replace(/[\s\\]/g, "\\$&"))].join(" ").trim();
  const preset = { CURDIR: call.folder, MAKECMDGOALS: goals.join(" "), SHELL: "/bin/sh", ".SHELLFLAGS": "-c" };
  for (const [name, text] of Object.entries({ ...preset, MAKEFILE_LIST: "", MAKEFLAGS: handedDown, MFLAGS: "" }))
    variables.scopes[0]?.set(name, fixed(text, "default"));

  const makefile = new Makefile(variables, call.values("-I"));
  if (handedDown) makefile.exported.add("MAKEFLAGS");
  for (const setting of settings) {
    const assignment = makefile.assignmentIn(`export ${setting}`, "command line");
    if (assignment) variables.assign(assignment);
  }
  for (const text of call.values("-E")) makefile.read(text, place, 0);
  const extra = project.variable("MAKEFILES") ?? UNKNOWN;
  for (const name of [...(isKnown(extra) ? namesIn(extra) : []), ...names]) makefile.include(name);

  const run = new Goals(makefile);
  for (const name of makefile.names) run.make(name, false);
  run.isDryRun = isDryRun;
  for (const goal of namesIn(goals.length > 0 ? goals.join(" ") : variables.value(".DEFAULT_GOAL")))
    run.make(goal, true);
  if (!goals.every(isExact)) throw new CannotFollow();
}

export const make: Runner = (call, project) => {
  if (call.has("-v") || call.has("-h") || call.has("--version") || call.has("--help")) return;
  const given = call.values("-f");
  const file = findFile(project, [call.folder], given.length > 0 ? given : FILE_NAMES);
  if (!file) return;
  const names = given.length > 0 ? given : [file.path.slice(file.path.lastIndexOf("/") + 1)];
  for (const name of names) if (findFile(project, [call.folder], [name])) project.claim(name);
  eachWay(project, file, (choose) => {
    const variables = new Variables(project, call.folder, choose, call.has("-e"));
    variables.place = { file: file.path, line: 1 };
    follow(call, variables, names);
  });
};
