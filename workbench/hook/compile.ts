import { readFileSync } from "node:fs";
import { diskReader, type PolicyReader } from "../../compiler/load/reader.js";
import { loadPolicy } from "../../compiler/policy/load.js";
import { attempt } from "../../runtime/attempt.js";
import { policycHome } from "../../runtime/home.js";
import { COMPILER_EXITS } from "../../runtime/hook/policies.js";
import { cacheFile, packEntry, type Sources } from "../../runtime/hook/policy-cache.js";
import { findLayers, policyFilesIn } from "../../runtime/layers/index.js";
import { printable } from "../../runtime/printable.js";
import { sha256 } from "../../runtime/sha256.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { writeAtomically } from "../../runtime/write-atomically.js";

/** Prints a folder's compiled policy for the hook that asked, or why there is none. Stdin names the workspace. */
export function printHookPolicy(folder: string): void {
  try {
    process.stdout.write(compileAndCache(folder));
  } catch (error) {
    const cause = messageOf(error).replace(/^the policy does not load\s*/, "");
    process.stdout.write(cause.split("\n").map(printable).join("\n"));
    process.exitCode = COMPILER_EXITS[error instanceof UserError ? "policy" : "crash"];
  }
}

function compileAndCache(folder: string): Buffer {
  const stack = findLayers(folder, {}, readFileSync(0, "utf8") || undefined);
  const sources: Sources = { layers: stack.layers, listings: new Map(), contents: new Map() };
  const { policy, settings, ...told } = loadPolicy({ stack, reader: noting(sources) });
  const notices = [...told.notices, ...told.warnings.map((warning) => `policyc: ${warning}`)];
  const text = JSON.stringify(policy);
  const entry = packEntry(sources, text, { settings, notices, hash: sha256(text) });
  // On a full disk the hook is slower, and as safe.
  attempt(() => writeAtomically(cacheFile(policycHome(), sources.layers), entry));
  return entry;
}

function noting({ layers, listings, contents }: Sources): PolicyReader {
  const noteFolder = (folder: string): void => {
    if (layers.every(({ path }) => path !== folder)) listings.set(folder, policyFilesIn(folder));
  };
  return {
    ...diskReader,
    filesIn(folder) {
      noteFolder(folder);
      return diskReader.filesIn(folder);
    },
    glob(folder, pattern) {
      noteFolder(folder);
      return diskReader.glob(folder, pattern);
    },
    read(file) {
      const bytes = Buffer.from(diskReader.read(file));
      contents.set(file, bytes);
      return bytes;
    },
  };
}
