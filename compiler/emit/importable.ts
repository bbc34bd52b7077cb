import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";

function findsEngine(folder: string): boolean {
  try {
    createRequire(join(folder, "index.js")).resolve("policyc/engine");
    return true;
  } catch {
    return false;
  }
}

function isCommonJs(folder: string): boolean {
  const manifest = join(folder, "package.json");
  if (existsSync(manifest)) return !/"type"\s*:\s*"module"/.test(readFileSync(manifest, "utf8"));
  return dirname(folder) !== folder && isCommonJs(dirname(folder));
}

/** In a CommonJS project, marks the output as ES modules, unless its folder also holds the user's own files. */
export function markAsModules(out: string, paths: Iterable<string>): void {
  const own = new Set(Array.from(paths, (path) => path.split("/")[0]));
  if (!isCommonJs(resolve(out)) || !readdirSync(out).every((name) => own.has(name))) return;
  writeFileSync(join(out, "package.json"), '{ "type": "module" }\n');
}

/** What would keep a program from importing the output where it now stands. */
export function importAdvice(out: string, standalone: boolean): string[] {
  const folder = resolve(out);
  const advice: string[] = [];
  if (!standalone && !findsEngine(folder)) {
    advice.push("the modules import policyc/engine. Install policyc in this project, or build with --standalone.");
  }
  if (isCommonJs(folder)) {
    advice.push('the output is ES modules. Set "type": "module" in package.json, or in a package.json beside them.');
  }
  return advice;
}
