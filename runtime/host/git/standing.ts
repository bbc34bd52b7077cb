// Compares a file's own bytes with the commit's. The index can be told to hide a change, and a filter is a program.
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { GitStanding } from "../../../grammar/git/host.js";
import { attempt } from "../../attempt.js";
import { realPathOf } from "../../layers/policy-files.js";
import { rootOf } from "./repository.js";
import { entriesOf, type RunGit } from "./run.js";

const MAX_HASHED_BYTES = 16 * 1024 * 1024;
const SHA1_DIGITS = 40;

function isBlob(path: string, id: string): boolean | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return false;
  if (stats.size > MAX_HASHED_BYTES) return undefined;
  const hash = (bytes: string): string =>
    createHash(id.length === SHA1_DIGITS ? "sha1" : "sha256")
      .update(`blob ${bytes.length}\0${bytes}`, "latin1")
      .digest("hex");
  const bytes = readFileSync(path, "latin1");
  // Git may have changed the line ends as it checked the file out.
  return hash(bytes) === id || hash(bytes.replaceAll("\r\n", "\n")) === id;
}

export function standingOf(git: RunGit, given: string): GitStanding | undefined {
  const path = realPathOf(given);
  const [folder, name] = [dirname(path), basename(path)];
  if (rootOf(folder) === undefined) return "outside";
  const entries = entriesOf(git(folder, ["ls-tree", "-z", "HEAD", "./"]));
  const hasNoCommit = (): boolean => git(folder, ["rev-parse", "-q", "--verify", "HEAD"])?.ok === false;
  if (entries === undefined && !hasNoCommit()) return undefined;
  const id = entries?.find((entry) => entry.slice(entry.indexOf("\t") + 1) === name)?.split(/\s/)[2];
  if (id !== undefined) {
    const isSame = attempt(() => isBlob(path, id));
    return isSame === undefined ? undefined : isSame ? "committed" : "changed";
  }
  const ignored = git(folder, ["check-ignore", "-q", "--", `./${name}`]);
  return ignored && (ignored.ok ? "ignored" : "changed");
}
