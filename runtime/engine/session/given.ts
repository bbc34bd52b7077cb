// An event's `session`: session memory as plain data, for a log, a rule's example or a page that has no machine.
import { HOST_CLASSES } from "../../../grammar/effects/types.js";
import type { Host } from "../../../grammar/host.js";
import type { FileOrigin, FilePlace, SessionMemory } from "../../../grammar/session.js";
import type { PolicyEvent } from "../types.js";

export interface GivenSession {
  wrote?: string[];
  created?: string[];
  rules?: string[];
  /** By path. A folder's tree is `PATH/**`. */
  origins?: Record<string, readonly FileOrigin[]>;
}

export const placeKey = ({ path, tree, within }: FilePlace): string => (tree || within ? `${path}/**` : path);

const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === "string");

function isOrigin(value: unknown): boolean {
  const { by, path, host, class: hostClass, names, args, subcommandNames, flags } = Object(value);
  if (host !== undefined) return isTexts([by, host]) && HOST_CLASSES.includes(hostClass);
  if (path !== undefined) return isTexts([by, path]);
  return [names, args].every(isTexts) && [subcommandNames, flags].every(Array.isArray);
}

/** What the event says comes first. Throws if it is malformed. */
function givenSession(given: unknown, real: SessionMemory | undefined): SessionMemory {
  const { wrote = [], created = [], rules = [], origins = {} }: GivenSession = Object(given);
  const isSound = Object.values(origins).every((list) => Array.isArray(list) && list.every(isOrigin));
  if (!isSound || ![wrote, created, rules].every(isTexts))
    throw new Error("the event's `session` may hold `wrote`, `created` and `rules` as lists, and `origins` by path");
  const [written, made] = [new Set(wrote), new Set(created)];
  return {
    wrote: (path) => written.has(path) || real?.wrote(path) === true,
    created: (path) => made.has(path) || real?.created(path) === true,
    isOwnWork: (path, committedText) => real?.isOwnWork?.(path, committedText),
    origins: (place) => origins[placeKey(place)] ?? real?.origins(place) ?? [],
    rules: () => [...rules, ...(real?.rules() ?? [])],
  };
}

/** Lays an event's `session`, and the `committed` that names the project's own among its `files`, over the host. */
export function withGiven(host: Host, { session, committed }: PolicyEvent, place: (name: string) => string): Host {
  // Prismor's events may have keys of these names that mean something else.
  const given =
    session && typeof session === "object" ? { ...host, session: givenSession(session, host.session) } : host;
  if (!Array.isArray(committed)) return given;
  if (!isTexts(committed)) throw new Error("the event's `committed` must be a list of paths");
  const paths = new Set(committed.map(place));
  return { ...given, gitStanding: (path) => (paths.has(path) ? "committed" : host.gitStanding?.(path)) };
}
