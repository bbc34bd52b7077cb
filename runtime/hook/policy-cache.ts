// A cached policy is stored with the bytes that it was compiled from, and holds only while they are all the same.
// An entry is a checksum, then a header and the policy, each a line of JSON, then those bytes.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../attempt.js";
import { createEvaluator, type Evaluator } from "../engine/index.js";
import { cached } from "../engine/memo.js";
import { fingerprint } from "../fingerprint.js";
import { type FoundLayer, policyFilesIn, stackKey } from "../layers/index.js";
import { packagePath } from "../package-root.js";
import type { Settings } from "../settings.js";

export interface HookPolicy {
  evaluate: Evaluator;
  settings: Settings;
  hash: string;
  /** What the user should know of it, such as that its trust has lapsed. */
  notices: string[];
  /** Its place in the cache. */
  file: string;
}

/** What the compiler saw, noted as it read, so that an edit made meanwhile shows as a change. */
export interface Sources {
  layers: FoundLayer[];
  /** Whatever else decides the result, such as a command's options. */
  context?: string | undefined;
  /** The policy files in each included folder. */
  listings: Map<string, string[]>;
  contents: Map<string, Buffer>;
}

interface Header extends Pick<HookPolicy, "settings" | "hash" | "notices"> {
  /** No other build reads the file, so its format needs no version. */
  build: string;
  layers: FoundLayer[];
  context: string | undefined;
  listings: [folder: string, files: string[]][];
  sizes: [file: string, bytes: number][];
}

interface Entry {
  header: Header;
  policy: Buffer;
  sources: Buffer;
}

/** By hash. A snapshot keeps this, which spares a call from parsing and indexing the rules. */
const evaluators = new Map<string, Evaluator>();

/** A snapshot keeps this too: comparing bytes is far quicker than summing them. */
let lastSound: Buffer | undefined;

const EXTENSION = ".policy";
const CHECKSUM_BYTES = 4;

export const cacheFolder = (home: string): string => join(home, "cache", "hook");

/** Changes whenever the package is installed or built again. An archive's files all have one `mtime`. */
export function buildStamp(): string {
  const { size, ctimeMs, ino } = statSync(packagePath("dist", "hook.cjs"));
  return `${size} ${ctimeMs} ${ino}`;
}

export const cacheFile = (home: string, layers: FoundLayer[]): string =>
  join(cacheFolder(home), fingerprint(stackKey({ layers })) + EXTENSION);

export function packEntry(
  sources: Sources,
  policy: string,
  about: Pick<Header, "settings" | "hash" | "notices">,
): Buffer {
  const { layers, context, listings, contents } = sources;
  const sizes = [...contents].map(([file, bytes]): [string, number] => [file, bytes.length]);
  const header: Header = { build: buildStamp(), layers, context, listings: [...listings], sizes, ...about };
  const lines = Buffer.from(`${JSON.stringify(header)}\n${policy}\n`);
  return Buffer.concat([checksumOf(lines), lines, ...contents.values()]);
}

/** A simple sum that shows damage. Loading `node:crypto` would cost each call several times as much. */
function checksumOf(bytes: Buffer): Buffer {
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  bytes.copy(Buffer.from(words.buffer));
  let sum = bytes.length;
  for (let at = 0, end = words.length; at < end; at++) sum = (sum ^ (sum >>> 15) ^ (words[at] as number)) * 1_000_003;
  return Buffer.from(Int32Array.of(sum).buffer);
}

/** Throws if it is damaged. The sources need no checksum, since they are compared with the files. */
export function unpackEntry(entry: Buffer): Entry {
  const bytes = entry.subarray(CHECKSUM_BYTES);
  const first = bytes.indexOf("\n");
  const second = bytes.indexOf("\n", first + 1);
  const checked = entry.subarray(0, CHECKSUM_BYTES + second + 1);
  if (!lastSound?.equals(checked)) {
    const isSound = checksumOf(checked.subarray(CHECKSUM_BYTES)).equals(checked.subarray(0, CHECKSUM_BYTES));
    if (!isSound) throw new Error("the compiled policy is damaged");
    lastSound = Buffer.from(checked);
  }
  return {
    header: JSON.parse(bytes.toString("utf8", 0, first)),
    policy: bytes.subarray(first + 1, second),
    sources: bytes.subarray(second + 1),
  };
}

export function policyOf({ header: { settings, hash, notices }, policy }: Entry, file: string): HookPolicy {
  const evaluate = cached(evaluators, hash, () => createEvaluator(JSON.parse(policy.toString())));
  return { evaluate, settings, hash, notices, file };
}

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Looks before it reads, since reading a pipe or a device would never end. */
function hasSize([file, bytes]: [string, number]): boolean {
  const stats = statSync(file);
  return stats.isFile() && stats.size === bytes;
}

export function cachedPolicy(home: string, layers: FoundLayer[]): HookPolicy | undefined {
  const path = cacheFile(home, layers);
  const entry = currentEntry(path, { layers });
  return entry && attempt(() => policyOf(entry, path));
}

/** The entry in a file, if it is whole and all that it was compiled from is as it was. */
export function currentEntry(
  path: string,
  { layers, context }: Pick<Sources, "layers" | "context">,
): Entry | undefined {
  try {
    const entry = unpackEntry(readFileSync(path));
    const { header, sources } = entry;
    const holds =
      header.build === buildStamp() &&
      header.context === context &&
      isSame(header.layers, layers) &&
      header.listings.every(([folder, files]) => isSame(files, policyFilesIn(folder))) &&
      header.sizes.every(hasSize) &&
      sources.equals(Buffer.concat(header.sizes.map(([file]) => readFileSync(file))));
    return holds ? entry : undefined;
  } catch {
    // Missing or damaged: the policy is compiled again, which reports any real fault.
    return undefined;
  }
}

/** The variables that any policy seen so far had scrubbed, for logging a call whose own policy did not load. */
export function lastScrubSettings(home: string): Settings["scrub"] {
  // Where the cache cannot be read, secrets of a known shape are scrubbed all the same.
  const names = (attempt(() => readdirSync(cacheFolder(home))) ?? []).filter((name) => name.endsWith(EXTENSION));
  const all = names.flatMap(
    (name) => attempt(() => unpackEntry(readFileSync(join(cacheFolder(home), name))).header.settings.scrub) ?? [],
  );
  return { env: all.flatMap(({ env = [] }) => env), programs: all.flatMap(({ programs = [] }) => programs) };
}
