// Whether deleting a path destroys uncommitted changes that the session did not make.
import { withAllLive } from "../effects/marks.js";
import { baseName, parentOf } from "../effects/paths.js";
import { matchesPattern } from "../effects/pattern.js";
import type { AnyEffect, ReadEffect } from "../effects/types.js";
import type { SessionMemory } from "../session.js";
import { anyOf, type Scene } from "./call.js";
import type { Answer } from "./discards.js";
import { Earlier, isAt, plainPart } from "./earlier.js";
import { isCache } from "./generated.js";

export type Deleted = Pick<ReadEffect, "path" | "glob">;

const isFile = (effect: AnyEffect): effect is ReadEffect => "path" in effect;

/** As a shell matches it, or `find` where it has `**`. A match takes all beneath it. */
function isMatched(pattern: string, path: string): boolean {
  if (pattern.includes("/**")) return true;
  const names = path.split("/");
  return pattern.split("/").every((part, at) => {
    const name = names[at];
    return (
      name !== undefined &&
      (part.startsWith(".") || !name.startsWith(".")) &&
      matchesPattern(withAllLive(part), name) !== false
    );
  });
}

function holdsWork(
  scene: Scene,
  earlier: Earlier,
  { path, glob }: Deleted,
  session: SessionMemory | undefined,
): Answer {
  const { host } = scene;
  const top = glob ? plainPart(path) : path;
  const place = host.gitPlace?.(top);
  if (!place?.exists || session?.created(top)) return place && false;
  // The nearest repository above, since a link or a submodule goes as an entry of its folder.
  const outer = host.gitPlace?.(parentOf(top)).root;
  const isRoot = glob || outer === null;
  const root = isRoot ? place.root : outer;
  if (!root) return true;
  if (earlier.savedAt([top], true)) return false;
  const deep = glob && path.includes("/**") ? `:(glob)${path.slice(top.length + 1)}` : undefined;
  const pathspecs = deep ? [deep, `${deep}/**`] : isRoot ? ["."] : [`:(literal)${baseName(top)}`];
  const isSessions = (file: string): boolean | undefined =>
    session?.isOwnWork?.(file, (name) => host.gitCommittedText?.(name)) ??
    (session?.wrote(file) || session?.created(file));
  return host
    .gitChanges?.(isRoot ? top : parentOf(top), pathspecs, { untracked: "files", nested: true })
    ?.some(
      (change) =>
        (!glob || isMatched(path, change.path)) &&
        !(change.untracked && isCache(change.path.slice(root.length))) &&
        !(earlier.hasSaved(change) || isSessions(change.path)),
    );
}

export function deleteLosesWork(
  scene: Scene,
  deleted: Deleted,
  session: SessionMemory | undefined,
  given: Answer,
): Answer {
  const { flows, effects } = scene.inspection;
  const earlier = new Earlier(scene);
  const top = deleted.glob ? plainPart(deleted.path) : deleted.path;
  if (given !== undefined) return given && !earlier.savedAt([top], true);
  // What an earlier part moved into the tree goes with it.
  const written = new Set<AnyEffect>(
    earlier.writesSince(undefined).filter(({ op, path }) => op === "write" && isAt(path, top)),
  );
  const isMoved = (from: ReadEffect): boolean =>
    effects.writes.some(({ op, path }) => op === "delete" && path === from.path);
  const moved =
    written.size === 0
      ? []
      : flows.flatMap(({ from, to }) => (written.has(to) && isFile(from) && isMoved(from) ? from : []));
  return anyOf([deleted, ...moved], (each) => holdsWork(scene, earlier, each, session));
}
