// A variable with a secret's name is a source of data, like a file. It goes by a path, so that `from:` can name it.
import type { Sources } from "../languages/language.js";
import type { AnyEffect } from "./types.js";

export const ENVIRONMENT_FILE = "/proc/self/environ";
export const SECRETS_FOLDER = `${ENVIRONMENT_FILE}/`;
/** What a secret is written to when the agent gets to see it. */
export const AGENT_OUTPUT = "/dev/stdout";

export const isSecret = (source: AnyEffect): boolean => "path" in source && source.path.startsWith(SECRETS_FOLDER);

export const secretName = (source: AnyEffect): string =>
  "path" in source ? source.path.slice(SECRETS_FOLDER.length) : "";

export const withoutSecrets = (sources: Sources): Sources =>
  sources.some(isSecret) ? sources.filter((source) => !isSecret(source)) : sources;

/** Neither end of a secret's way is a file, so only an entry of `paths` that spells it out is about it. */
export const isSecretPlace = (path: string): boolean => path === AGENT_OUTPUT || path.startsWith(SECRETS_FOLDER);
