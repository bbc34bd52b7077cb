import { UserError } from "../../user-error.js";
import type { ToolReader } from "../adapter.js";
import { isObject, textsAt } from "../payload.js";
import { patch, patchText } from "./patch.js";

// Some agents do not document their keys, and Copilot gives its own to Claude's tools: every known one is read.
export const PATH_KEYS = [
  "file_path",
  "path",
  "notebook_path",
  "absolute_path",
  "target_file",
  "target_notebook",
  "filePath",
];
export const WHOLE_TEXT_KEYS = ["content", "contents", "file_text"];
const OLD_KEYS = ["old_string", "old_str", "oldString"];
const CONTENT_KEYS = [
  ...WHOLE_TEXT_KEYS,
  "new_string",
  "new_str",
  "new_source",
  "insert_text",
  "newString",
  "newCode",
  "code",
];

export const WILDCARD = /[*?[]/;
export const FROM_HOME = /^~(?:\/|$)/;

export const percentDecoded = (text: string): string =>
  text.replace(/(?:%[0-9a-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll("%", ""), "hex").toString());

/** Some tools tidy a path before they open it: they trim it, drop the `@` of a mention, or decode it as a URL. */
export function pathsAt(input: unknown, keys: readonly string[]): string[] {
  const readings = textsAt(input, keys).flatMap((path) => {
    const tidied = path.replaceAll("\0", "").trim().replace(/^@\/*/, "");
    return [path, tidied, percentDecoded(tidied)];
  });
  return [...new Set(readings)].filter(Boolean);
}

function pathsOf(input: unknown): string[] {
  const paths = pathsAt(input, PATH_KEYS);
  if (paths.length === 0) throw new UserError("its input names no file");
  return paths;
}

export const readFile: ToolReader = (input) => pathsOf(input).map((path) => ({ type: "file_read", path }));

export const writeFile: ToolReader = (input, cwd) => {
  if (textsAt(input, PATH_KEYS).length === 0 && patchText(input)) return patch(input, cwd);
  const edits = isObject(input) && Array.isArray(input.edits) ? input.edits : [];
  const parts = [input, ...edits].filter((part) => textsAt(part, CONTENT_KEYS).length + textsAt(part, OLD_KEYS).length);
  const changes = parts.map((part) => ({
    old: textsAt(part, OLD_KEYS)[0] ?? "",
    new: textsAt(part, CONTENT_KEYS).join("\n"),
  }));
  const content = parts.flatMap((part) => textsAt(part, CONTENT_KEYS)).join("\n");
  const isEdit = changes.length > 0 && textsAt(input, WHOLE_TEXT_KEYS).length === 0;
  return pathsOf(input).map((path) => ({ type: "file_write", path, content, ...(isEdit && { edits: changes }) }));
};

/** The path may be a folder. */
export const deleteFile: ToolReader = (input) =>
  pathsOf(input).map((path) => ({ type: "file_write", path, op: "delete", tree: true }));

/** One tool that views, creates or edits, as its `command` says. */
export const editor: ToolReader = (input, cwd) =>
  (isObject(input) && input.command === "view" ? readFile : writeFile)(input, cwd);
