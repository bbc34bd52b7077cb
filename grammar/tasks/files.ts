import { isExact } from "../effects/marks.js";
import { parentOf, resolvePath } from "../effects/paths.js";
import type { Project } from "./runner.js";

export interface TaskFile {
  path: string;
  text: string;
}

/** The folder itself, then each one above it. */
export function foldersUpFrom(folder: string): string[] {
  if (!isExact(folder)) return [];
  return folder === "/" ? [folder] : [folder, ...foldersUpFrom(parentOf(folder))];
}

/** The first of these names that is in the first folder to hold any. */
export function findFile(project: Project, folders: readonly string[], names: readonly string[]): TaskFile | undefined {
  for (const folder of folders) {
    for (const name of names) {
      const path = resolvePath(folder, name);
      const text = project.read(path);
      if (text !== undefined) return { path, text };
    }
  }
  return undefined;
}

export const linesOf = (text: string): string[] => text.split(/\r?\n/);
