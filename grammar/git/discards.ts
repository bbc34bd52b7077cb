// Whether throwing away the changes to some files loses any.
import { baseName, isBeneath, resolvePath } from "../effects/paths.js";
import { matchesGlob, parseGlob } from "../glob.js";
import { anyOf, type GitCall, type Scene } from "./call.js";
import { type Earlier, isAt, isWild, plainPart } from "./earlier.js";
import { isBuilt, isCache } from "./generated.js";
import type { GitChange } from "./host.js";

export type Answer = boolean | undefined;

/** One question about loss. `given` is the event's answer, which stands in for the machine. */
export interface Inquiry extends Scene {
  earlier: Earlier;
  given: Answer;
}

export const WHOLE_REPOSITORY = [":/"];
const MAX_PATHS_ASKED = 2000;

export const either = (...questions: (() => Answer)[]): Answer => anyOf(questions, (question) => question());

export const rootOf = ({ host, folder }: Scene): string => host.gitPlace?.(folder).root ?? folder;

/** Folders and files that take in all that the pathspecs name. */
const placesOf = (scene: Scene, pathspecs: string[]): string[] =>
  pathspecs.map((pathspec) => {
    if (pathspec.startsWith(":")) return rootOf(scene);
    const path = resolvePath(scene.folder, pathspec);
    return isWild(pathspec) ? plainPart(path.replace("\\", "*")) : path;
  });

function writtenAt({ earlier }: Inquiry, places: string[], since: ReturnType<Earlier["savedAt"]>): string[] {
  return earlier.writesSince(since).flatMap(({ path, glob, op, tree, within }) => {
    const written = glob ? plainPart(path) : path;
    if (op !== "write") return [];
    if (places.some((place) => isAt(written, place))) return written;
    return tree || within || glob ? places.filter((place) => isBeneath(place, written)) : [];
  });
}

function holdsAny({ host, folder }: Scene, revision: string, paths: string[]): Answer {
  return paths.length > MAX_PATHS_ASKED ? undefined : paths.length > 0 && host.gitHolds?.(folder, revision, paths);
}

/** Files are set back to the index, or to `source` if there is one. */
export function losesByRestoring(inquiry: Inquiry, git: GitCall, pathspecs: string[], source?: string): Answer {
  const { host, folder, earlier, given } = inquiry;
  const places = placesOf(inquiry, pathspecs);
  const adds = earlier.gits.some(({ name }) => name === "add");
  const isOwnCommit = source === undefined || source === "HEAD";
  const since = earlier.savedAt(places, false);
  const addsSince = earlier.restagesSince(since).some(({ name }) => name === "add");
  const isRestaged = earlier.restagesSince(since).length > 0;
  const written = writtenAt(inquiry, places, since);
  const onMachine = (): Answer => {
    if (since && isOwnCommit && !addsSince) return false;
    if (given !== undefined) return given;
    const wanted = {
      untracked: source === undefined ? undefined : ("files" as const),
      nested: git.has("--recurse-submodules"),
    };
    const changes = host.gitChanges?.(folder, pathspecs, wanted)?.filter((change) => !earlier.hasSaved(change));
    if (!changes) return undefined;
    const keepsIndex = !isRestaged && (source === undefined || (git.name === "restore" && !git.has("--staged")));
    if (changes.some(({ staged, unstaged }) => unstaged || (staged && !keepsIndex))) return true;
    // An untracked file goes only where the source has one of its name.
    const untracked = changes.flatMap(({ path, untracked }) => (untracked ? path : []));
    return source !== undefined && ((addsSince && untracked.length > 0) || holdsAny(inquiry, source, untracked));
  };
  const isStaged = (path: string): Answer => host.gitChanges?.(folder, [path], {})?.some(({ staged }) => staged);
  return either(
    () => written.length > 0 && (adds || !host.gitHolds || holdsAny(inquiry, source ?? "HEAD", written)),
    () => anyOf(written, isStaged),
    onMachine,
    () => (earlier.isBlindSince(since) ? undefined : false),
  );
}

export function losesByCleaning(inquiry: Inquiry, git: GitCall): Answer {
  const { host, folder, earlier, given } = inquiry;
  const pathspecs = git.operands.length > 0 ? git.operands : ["."];
  const places = placesOf(inquiry, pathspecs);
  const [ignoredToo, ignoredOnly] = [git.has("-x", "-X"), git.has("-X")];
  const excludes = git.values("--exclude");
  if (excludes.some((pattern) => ignoredOnly || pattern.startsWith("!"))) return given;
  const since = earlier.savedAt(places, true);
  const root = rootOf(inquiry);
  const isSpared = (path: string): boolean =>
    excludes.some((pattern) =>
      [baseName(path), path.slice(root.length + 1)].some((name) =>
        matchesGlob(parseGlob(pattern.replace(/\/$/, ""), true), name),
      ),
    );
  const isUnstaged = earlier.restagesSince(since).some(({ name }) => name !== "add");
  const goes = ({ path, folder: isFolder, ignored, untracked, staged }: GitChange): boolean => {
    if ((isFolder && path !== folder && !git.has("-d") && git.operands.length === 0) || isSpared(path)) return false;
    const name = path.slice(root.length);
    return ignored ? !isBuilt(name) : !ignoredOnly && !isCache(name) && Boolean(untracked || (staged && isUnstaged));
  };
  const isLost = (path: string): Answer => {
    const standing = host.gitStanding?.(path);
    if (standing === "ignored") return ignoredToo && goes({ path, ignored: true });
    return standing !== "committed" && goes({ path, untracked: true });
  };
  const onMachine = (): Answer => {
    if (since && !ignoredToo) return false;
    const wanted = { untracked: "folders", ignored: ignoredToo } as const;
    return (
      given ?? host.gitChanges?.(folder, pathspecs, wanted)?.some((change) => goes(change) && !earlier.hasSaved(change))
    );
  };
  const changesIgnoring = earlier
    .writesSince(undefined)
    .some(({ path }) => /\/(?:\.gitignore|info\/exclude)$/.test(path));
  return either(
    () => anyOf(writtenAt(inquiry, places, since), isLost),
    onMachine,
    () => (changesIgnoring || earlier.isBlindSince(since) ? undefined : false),
  );
}
