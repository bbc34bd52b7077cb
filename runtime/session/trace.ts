// Follows a file back through the copies, moves and links that the journal has, to all that flowed into it.
import { isBeneath } from "../../grammar/effects/paths.js";
import type { FileOrigin, ReadOrigin } from "../../grammar/session.js";
import type { Entry, FileThen, History } from "./history.js";
import type { KeptInflow } from "./journal.js";
import { folderOfPattern, pathMatcher } from "./patterns.js";
import { CLOCK_LAG_MS, type Stamp, stampOf } from "./stamp.js";

export interface PlaceThen extends FileThen {
  tree?: boolean | undefined;
  glob?: boolean | undefined;
}

export interface Trace {
  /** Each with whether a log may show it. */
  origins: Map<string, { origin: FileOrigin; isPrivate: boolean }>;
  /** There was more to follow than the limit allows. */
  isCut: boolean;
}

/** For all that one call asks. */
export const MAX_STEPS = 500_000;

export function trace(history: History, start: PlaceThen, allowance: { steps: number }): Trace {
  const origins: Trace["origins"] = new Map();
  const places = new Map<string, PlaceThen>();
  const visit = (place: PlaceThen): void => {
    const key = `${place.before} ${place.tree} ${place.glob} ${place.path}`;
    if (!places.has(key)) places.set(key, place);
  };
  const followed = new Set<KeptInflow>();

  function follow(entry: Entry, asked: PlaceThen | undefined, stamp: Stamp | undefined): void {
    for (const inflow of entry.line.inflows?.[entry.from ?? -1] ?? []) {
      const { how, was } = inflow;
      const below =
        asked && !entry.glob && (how === "copy" || how === "link") ? asked.path.slice(entry.path.length) : "";
      allowance.steps--;
      if (below === "" && how !== "link" && followed.has(inflow)) continue;
      if (below === "") followed.add(inflow);
      const origin = below && "path" in inflow.origin ? narrowed(inflow.origin, below, asked?.tree) : inflow.origin;
      origins.set(JSON.stringify(origin), { origin, isPrivate: entry.line.isPrivate === true });
      if (!("path" in origin) || origin.remote || how === "new") continue;
      const { path, glob } = origin;
      const tree = origin.tree || origin.within || (how === "link" && asked?.tree);
      const then = below ? (stampOf(path) ?? formerStamp(entry, was, stamp)) : was;
      visit({ path, tree, glob, before: entry.index, stamp: then });
      // A link also shows what its target got since.
      if (how === "link" && asked) visit({ path, tree, before: asked.before, stamp: stampOf(path) });
    }
  }

  visit(start);
  // A map visits what is added while it is walked.
  for (const place of places.values()) {
    if (allowance.steps < 0) return { origins, isCut: true };
    for (const [entry, stamp] of history.writesOf(place)) follow(entry, place, stamp);
    allowance.steps -= 1 + (history.byPath.get(place.path)?.length ?? 0);
    if (!place.tree && !place.glob) continue;
    allowance.steps -= history.byPath.size / 10;
    const isTaken = takerOf(place);
    for (const [path, entries] of history.byPath) {
      if (!isTaken(path)) continue;
      const before = entries.filter(({ index }) => index < place.before);
      for (const entry of before) if (entry.glob) follow(entry, undefined, undefined);
      if (path === place.path || !before.some(({ glob, from }) => !glob && from !== undefined)) continue;
      const later = entries.find(({ index, glob }) => !glob && index >= place.before);
      visit({ path, before: place.before, stamp: later ? later.was : stampOf(path) });
    }
  }
  return { origins, isCut: false };
}

/** For a file that is gone with its folder. A moved one keeps its stamp; a copy is younger than the call that made it. */
const formerStamp = ({ line }: Entry, folder: Stamp | undefined, file: Stamp | undefined): Stamp | undefined =>
  file && file[0] < line.time - CLOCK_LAG_MS ? file : folder;

/** Of a copied folder, the part that was asked about. */
const narrowed = ({ path, by, remote }: ReadOrigin, below: string, tree: boolean | undefined): ReadOrigin => ({
  ...{ path: path + below, by, remote },
  ...(tree && { tree }),
});

function takerOf({ path: place, glob }: PlaceThen): (path: string) => boolean {
  if (!glob) return (path) => path === place || isBeneath(path, place);
  const [matches, folder] = [pathMatcher(place), folderOfPattern(place)];
  return (path) => path === folder || matches(path);
}
