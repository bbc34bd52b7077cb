// From a word that asks for a package to its name, as each registry reads it.
import type { Registry } from "../programs/package-words.js";

/** No registry's name has a colon, so one that does is an address: a URL, a repository or a file. */
export const isAddress = (name: string): boolean => name.includes(":");

const ARCHIVE = /\.(?:tgz|tar|tar\.\w+|tbz|txz|zip|whl|gem)$/i;
const OUTSIDE = /^[/~]|(?:^|\/)\.\.(?:\/|$)/;

/** A folder of the project is its own code, and no package. */
const local = (path: string): string | undefined =>
  ARCHIVE.test(path) || OUTSIDE.test(path) ? `file:${path}` : undefined;

const isPath = (word: string): boolean => /^[./~]/.test(word) || (ARCHIVE.test(word) && !/[:@]/.test(word));

function npmName(word: string): string | undefined {
  const spec = word.replace(/^(?:(?:@[^@/:]+\/)?[^@/:]+@)?npm:/i, "");
  if (isPath(spec)) return local(spec);
  const [, name = "", source] = /^((?:@[^@/:]+\/)?[^@/:]+)(?:@(.*))?$/s.exec(spec) ?? [];
  const from = name === "" ? spec : (source ?? "");
  if (/^workspace:/.test(from)) return undefined;
  if (/^(?:file|link|portal):|^\.|^~?\//.test(from) || (ARCHIVE.test(from) && !isAddress(from)))
    return local(from.replace(/^\w+:/, ""));
  if (isAddress(from)) return from;
  return from.includes("/") ? `github:${from}` : name || spec;
}

function pipName(word: string): string | undefined {
  const spec = (word.split(";")[0] ?? "").trim();
  const [, name, rest = ""] = /^([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*([@<>=!~^(].*)?$/is.exec(spec) ?? [];
  const from = name === undefined || isPath(spec) ? spec : /^@\s*(.*[:/].*)/s.exec(rest)?.[1];
  if (from === undefined) return name;
  return isAddress(from) ? from : local(from.replace(/\[.*\]$/, ""));
}

function goName(word: string): string | undefined {
  const [path = "", version] = word.split("@");
  // The standard library and the project's own packages have no host.
  const hasHost = /^[^./][^/]*\./.test(path) && (version !== undefined || !path.endsWith(".go"));
  return hasHost && version !== "none" ? path.replace(/\/\.\.\.$/, "") : undefined;
}

const NAME_IN: Record<Registry, (word: string) => string | undefined> = {
  npm: npmName,
  pip: pipName,
  cargo: (word) => (isPath(word) ? local(word) : isAddress(word) ? word : word.split("@")[0]),
  go: goName,
  gem: (word) => (isPath(word) ? local(word) : word.includes("/") && isAddress(word) ? word : word.split(":")[0]),
};

/** The spellings that a registry takes for one name are made one. */
export function normalised(registry: string, name: string): string {
  if (isAddress(name)) return name;
  if (registry === "pip") return name.toLowerCase().replace(/[-_.]+/g, "-");
  return registry === "cargo" ? name.toLowerCase().replaceAll("_", "-") : name;
}

/** Without version or extras. An alias gives what it stands for. Undefined if the word names no package. */
export function packageName(registry: Registry, word: string): string | undefined {
  const name = NAME_IN[registry](word);
  return name ? normalised(registry, name) : undefined;
}

/** `npm create vite` runs `create-vite`. */
export function starterOf(word: string): string {
  if (/^@[^/]+$/.test(word)) return word.replace(/^@[^@]+/, "$&/create");
  return word.replace(/^(@[^/]+\/)?(?=[^./:][^/:]*$)/, "$1create-");
}
