import { resolvePath } from "../../effects/paths.js";
import { eachWay } from "../choices.js";
import { findFile, foldersUpFrom } from "../files.js";
import type { Runner } from "../runner.js";
import { FILE_NAMES, Justfile } from "./justfile.js";
import { Recipes } from "./recipes.js";

const ONLY_SHOWS = ["-l", "-n", "-s", "-e", "--summary", "--dump", "--fmt", "--init", "--variables", "--groups", "-h"];

export const just: Runner = (call, project) => {
  if (ONLY_SHOWS.some((flag) => call.has(flag))) return;
  const words = call.operands.map(({ text }) => text);
  const overrides = new Map<string, string>();
  const set = call.values("--set");
  for (let at = 0; at < set.length; at += 2) overrides.set(set[at] ?? "", set[at + 1] ?? "");
  for (let found = /^([\w-]+)=(.*)/s.exec(words[0] ?? ""); found; found = /^([\w-]+)=(.*)/s.exec(words[0] ?? "")) {
    overrides.set(found[1] ?? "", found[2] ?? "");
    words.shift();
  }
  // `just docs/build` is `build` in the justfile of `docs`.
  const [, folder = ".", name] = /^(.*\/)(.*)/s.exec(words[0] ?? "") ?? [];
  if (name !== undefined) words.splice(0, 1, ...(name ? [name] : []));
  const given = call.values("-f").slice(-1);
  const folders = foldersUpFrom(resolvePath(call.startFolder, folder));
  const file = given[0] ? findFile(project, [call.startFolder], given) : findFile(project, folders, FILE_NAMES);
  if (!file) return;
  project.claim(given[0] ?? "");
  const justfile = new Justfile(project, file);
  eachWay(project, file, (choose) => {
    const recipes = new Recipes(call, project, justfile, choose, overrides, call.has("-d") ? call.folder : undefined);
    if (!call.has("--evaluate") && !call.has("-c")) recipes.runAll(words);
  });
};
