// Turns what a call would change into a line of the journal, with the files' stamps and without secrets.
import type { FileOrigin } from "../../grammar/session.js";
import { cached } from "../engine/memo.js";
import type { FileChange, Inflow } from "../engine/session/changes.js";
import { sumOfFile } from "./authorship.js";
import type { JournalLine, KeptChange, KeptInflow } from "./journal.js";
import { folderOfPattern, pathMatcher } from "./patterns.js";
import { isFolder, stampOf } from "./stamp.js";

/** For one call. A file without a sum counts as having had changes. */
const MAX_SUMS = 200;

export interface Scrubbers {
  /** Gives the same for the same path in every call. */
  path(path: string): string;
  /** Also knows the words that only this call shows to be secrets. */
  word(word: string): string;
}

function scrubbed(origin: FileOrigin, { path, word }: Scrubbers): FileOrigin {
  if ("path" in origin) return { ...origin, path: path(origin.path) };
  if ("host" in origin) return { ...origin, host: word(origin.host) };
  const flags = origin.flags.map((flag) => ({
    ...flag,
    names: flag.names.map(word),
    value: flag.value && word(flag.value),
  }));
  return { ...origin, args: origin.args.map(word), flags };
}

function keptInflows({ origin, how }: Inflow, scrubbers: Scrubbers): KeptInflow[] {
  const was = "path" in origin ? stampOf(origin.path) : undefined;
  // A guess that names no file is some other text, perhaps what the call writes.
  if (how === "guess" && "path" in origin && !was) return [];
  return [{ origin: scrubbed(origin, scrubbers), how, was }];
}

export function lineOf(changes: readonly FileChange[], scrubbers: Scrubbers): Pick<JournalLine, "changes" | "inflows"> {
  const patterns = changes.filter(({ glob }) => glob).map(({ op, path }) => ({ op, matches: pathMatcher(path) }));
  const keptOf = new Map<Inflow, KeptInflow[]>();
  const inflows: KeptInflow[][] = [];
  const indexes = new Map<string, number>();
  const indexOf = (list: KeptInflow[]): number => cached(indexes, JSON.stringify(list), () => inflows.push(list) - 1);

  let sumsLeft = MAX_SUMS;
  const kept = changes.flatMap((change): KeptChange[] => {
    const { path, op, glob, tree, within } = change;
    // The files that a pattern matches now may not be the ones that the call changes. The pattern's own entry tells.
    const isMatch = !glob && patterns.some((pattern) => pattern.op === op && pattern.matches(path));
    if (isMatch && op === "delete") return [];
    const was = stampOf(glob ? folderOfPattern(path) : path);
    const sum = op !== "delete" && was && !glob && sumsLeft-- > 0 ? sumOfFile(path) : undefined;
    const entry = { path: scrubbers.path(path), was, sum };
    if (isMatch || op === "chmod") return glob ? [] : [{ ...entry, op: "look" }];
    const isKept = op === "write" && !glob && isFolder(was);
    // `cp a dir` names the folder as well as the file in it.
    if (isKept && !tree && !within) return [];
    const arriving = change.inflows.flatMap((inflow) => cached(keptOf, inflow, () => keptInflows(inflow, scrubbers)));
    const from = arriving.length > 0 ? indexOf(arriving) : undefined;
    const isFolderLink = arriving.some(({ how, was }) => how === "link" && isFolder(was));
    const beneath = tree || within || isFolderLink ? (isKept ? "some" : "all") : undefined;
    const replaces = (change.replaces && !isKept && (!glob || op === "delete")) || undefined;
    return [{ ...entry, op, glob, beneath, replaces, from }];
  });
  return { changes: kept, inflows };
}
