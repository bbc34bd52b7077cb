import { readdirSync } from "node:fs";
import { join } from "node:path";
import { statOf } from "../../runtime/layers/policy-files.js";
import { UserError } from "../../runtime/user-error.js";
import { STANDARD_INPUT } from "../lines.js";

export const COMPRESSED = /\.(?:zst|gz)$/i;
const RECORDS = /\.(?:jsonl|ndjson)(?:\.zst|\.gz)?$/i;

/** A folder stands for the JSON Lines files beneath it. */
export const corpusFiles = (paths: readonly string[]): string[] => [...new Set(paths.flatMap(filesAt))];

function filesAt(path: string): string[] {
  if (path === STANDARD_INPUT) return [path];
  const stat = statOf(path);
  if (stat === undefined) throw new UserError(`${path}: no such file or folder`);
  if (!stat.isDirectory()) return [path];
  const files = readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => RECORDS.test(name))
    .map((name) => join(path, name))
    .filter((file) => statOf(file)?.isFile());
  if (files.length === 0) throw new UserError(`${path} holds no .jsonl file`);
  return files.sort();
}
