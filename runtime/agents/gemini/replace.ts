import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { UserError } from "../../user-error.js";
import type { ToolReader } from "../adapter.js";
import { writeFile } from "../mapping/files.js";
import { isObject, textsAt } from "../payload.js";

/**
 * For a relative path that does not exist, Gemini edits a file whose path ends so. It searches folders that no hook
 * is told of, so the file cannot be known. An empty `old_string` makes a new file, with no search.
 */
export const replace: ToolReader = (input, cwd) => {
  const [path] = textsAt(input, ["file_path"]);
  const searches = path !== undefined && !isAbsolute(path) && isObject(input) && input.old_string !== "";
  if (searches && cwd !== undefined && existsSync(cwd) && !existsSync(resolve(cwd, path))) {
    throw new UserError("its `file_path` does not exist, and Gemini would pick another file: give the absolute path");
  }
  return writeFile(input, cwd);
};
