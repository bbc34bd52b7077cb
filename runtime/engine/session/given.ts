// An event's `session`: session memory as plain data, for a log, a rule's example or a page that has no machine.
import { HOST_CLASSES } from "../../../grammar/effects/types.js";
import type { FileOrigin, FilePlace, SessionMemory } from "../../../grammar/session.js";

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
export function givenSession(given: unknown, real: SessionMemory | undefined): SessionMemory {
  const { wrote = [], created = [], rules = [], origins = {} }: GivenSession = Object(given);
  const isSound = Object.values(origins).every((list) => Array.isArray(list) && list.every(isOrigin));
  if (typeof given !== "object" || !isSound || ![wrote, created, rules].every(isTexts))
    throw new Error("the event's `session` may hold `wrote`, `created` and `rules` as lists, and `origins` by path");
  const [written, made] = [new Set(wrote), new Set(created)];
  return {
    wrote: (path) => written.has(path) || real?.wrote(path) === true,
    created: (path) => made.has(path) || real?.created(path) === true,
    origins: (place) => origins[placeKey(place)] ?? real?.origins(place) ?? [],
    rules: () => [...rules, ...(real?.rules() ?? [])],
  };
}
