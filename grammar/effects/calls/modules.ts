// The files that a module's name may stand for.
import type { Language } from "../../languages/language.js";
import { isExact } from "../marks.js";
import { parentOf, resolvePath } from "../paths.js";
import type { Shell } from "../state/shell.js";
import { textAt } from "./script-files.js";

/** A file that cannot be read is run all the same. */
const isThere = (shell: Shell, path: string): boolean =>
  textAt(shell, path) !== undefined ||
  (!shell.remote && isExact(path) && shell.setting.host.file?.(path) !== undefined);

/** The first that exists, of `path` with each ending. */
export const firstFile = (shell: Shell, path: string, endings: readonly string[] = []): string | undefined =>
  endings.map((ending) => path + ending).find((each) => isThere(shell, each));

/** `name` has slashes for Python's dots. `file` imports it, and `folder` is where the program runs. */
export function moduleFiles(
  shell: Shell,
  { modules }: Language,
  name: string,
  file: string | undefined,
  folder: string,
): string[] {
  if (!modules || !shell.setting.host.file || !isExact(name)) return [];
  const own = file ? parentOf(file) : folder;
  if (!modules.hasPackages) {
    const found = /^\.{0,2}\//.test(name) ? firstFile(shell, resolvePath(own, name), modules.imported) : undefined;
    return found ? [found] : [];
  }
  // `..a` is `a` in the package above, and each package on the way is imported too.
  const dots = name.search(/[^/]|$/);
  const steps = name.split("/").filter(Boolean);
  const roots =
    dots > 0 ? [resolvePath(own, "../".repeat(dots - 1) || ".")] : [...new Set([own, folder, `${folder}/src`])];
  return roots.flatMap((root) =>
    steps.flatMap(
      (_, at) => firstFile(shell, resolvePath(root, steps.slice(0, at + 1).join("/")), modules.imported) ?? [],
    ),
  );
}
