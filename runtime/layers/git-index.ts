import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gitFolderOf, ownGitFolderOf } from "./git.js";
import { statOf } from "./policy-files.js";

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x40;

/** Empty for anything but a file, since reading a pipe would never end. */
const bytesOf = (file: string): Buffer => (statOf(file)?.isFile() ? readFileSync(file) : Buffer.alloc(0));

/** The tracked paths that hold `part`, from the root of a repository. The format is that of `gitformat-index(5)`. */
export function trackedPaths(root: string, part: string): string[] {
  const index = bytesOf(join(ownGitFolderOf(root), "index"));
  if (index.length < HEADER_BYTES || index.toString("latin1", 0, 4) !== "DIRC") return [];
  // Version 4 stores only what a path does not share with the one before.
  const sharesStarts = index.readUInt32BE(4) === 4;
  if (!sharesStarts && !index.includes(part)) return [];
  const hashBytes = /objectformat\s*=\s*sha256/i.test(bytesOf(join(gitFolderOf(root), "config")).toString()) ? 32 : 20;
  const paths: string[] = [];
  let path = "";
  for (let left = index.readUInt32BE(8), entry = HEADER_BYTES; left > 0; left--) {
    const flags = entry + STAT_BYTES + hashBytes;
    let name = flags + ((index[flags] ?? 0) & HAS_MORE_FLAGS ? 4 : 2);
    let dropped = sharesStarts ? -1 : path.length;
    for (let byte = 0x80; sharesStarts && byte >= 0x80; ) {
      byte = index[name++] ?? 0;
      dropped = (dropped + 1) * 0x80 + (byte & 0x7f);
    }
    const end = index.indexOf(0, name);
    if (end < 0) break;
    path = path.slice(0, path.length - dropped) + index.toString("latin1", name, end);
    if (path.includes(part)) paths.push(Buffer.from(path, "latin1").toString());
    entry = sharesStarts ? end + 1 : end + 8 - ((end - entry) % 8);
  }
  return paths;
}
