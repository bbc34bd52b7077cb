import { DEFAULT_PORTS, METADATA_HOSTS } from "./hosts-data.js";
import { type Host, hostNamed, normaliseHost } from "./hosts-names.js";
import { BRACKET, QUESTION } from "./marks.js";

export interface Destination extends Host {
  port?: number;
  scheme?: string;
}

// Clients forgive missing, extra and backward slashes after a web scheme.
const SCHEME = /^(?:(https?|wss?|ftps?):(?!\d+(?:\/|$))[/\\]*|((?:[a-z][a-z\d]*:{1,2})?[a-z][a-z\d+.-]*):\/\/)/i;
/** A name, perhaps with a web scheme and a path, which all clients read alike. */
const PLAIN_DESTINATION = /^(?:(https?):\/\/)?([A-Za-z_][\w.-]{0,255})(?<!\.)(?:[/?#]|$)/;
const LOCAL_SCHEMES = /^(?:file|unix|npipe|fd|sqlite3?)$|\+(?:file|unix)$/;
const AUTHORITY_END = new RegExp(`[/?#${QUESTION}]`);
const BRACKETED = new RegExp(`^[[${BRACKET}]([^\\]:]*:[^\\]]*)\\](?::(.*))?$`, "s");
const LONGEST_RANGED = 256;
const MAX_PORT = 65_535;

/**
 * Every place that some client would take a URL, `[user@]host[:port][/path]` or `host:path` to name:
 * `http://a\@b` is `a` to a browser and `b` to curl.
 */
export function parseDestinations(text: string): Destination[] {
  const plain = PLAIN_DESTINATION.exec(text);
  if (!plain) return readInEveryWay(text);
  const destination: Destination = hostNamed(plain[2] as string);
  const scheme = plain[1];
  if (scheme !== undefined) {
    destination.port = defaultPort(scheme);
    destination.scheme = scheme;
  }
  return [destination];
}

function readInEveryWay(text: string): Destination[] {
  const trimmed = /\s/.test(text) ? text.trim().replace(/[\t\r\n]/g, "") : text;
  const prefix = trimmed.includes(":") ? SCHEME.exec(trimmed) : null;
  const scheme = (prefix?.[1] ?? prefix?.[2])?.toLowerCase().replace(/^.*:/, "");
  if (scheme === undefined ? /^file:\//i.test(trimmed) : LOCAL_SCHEMES.test(scheme)) return [];

  const rest = trimmed.slice(prefix?.[0].length ?? 0);
  const end = rest.search(AUTHORITY_END);
  const authority = end < 0 ? rest : rest.slice(0, end);

  const destinations: Destination[] = [];
  for (const reading of readingsOf(authority, scheme)) {
    const destination = readAuthority(reading, scheme);
    if (destination && !destinations.some(({ host }) => host === destination.host)) destinations.push(destination);
  }
  return destinations;
}

function readingsOf(authority: string, scheme: string | undefined): string[] {
  const readings = [authority];
  const backslash = authority.indexOf("\\");
  if (backslash >= 0) readings.push(authority.slice(0, backslash));
  // `a.example:b@c` is a login at c to curl, and a file on a.example to scp.
  const colon = scheme === undefined ? authority.indexOf(":") : -1;
  if (colon > 0 && authority.includes("@", colon) && /[.@]/.test(authority.slice(0, colon))) {
    readings.push(authority.slice(0, colon));
  }
  if (authority.includes("]")) readings.push(...metadataWithinRanges(authority));
  return readings;
}

const RANGE = new RegExp(`^[[${BRACKET}](\\d+)-(\\d+)(?::\\d+)?\\]$`);
const RANGED_ADDRESS = /^(?:.*@)?([^.@]+)\.([^.@]+)\.([^.@]+)\.(\d+|[^.@\]]+\])(:\d+)?$/s;

/** curl takes `169.254.169.[1-255]` for each address in turn. The host is unresolved, but these few are worth naming. */
function metadataWithinRanges(authority: string): string[] {
  const match = authority.length <= LONGEST_RANGED ? RANGED_ADDRESS.exec(authority) : null;
  if (!match) return [];
  const fits = (number: string, at: number): boolean => {
    const part = match[at + 1] ?? "";
    const [, from = part, to = part] = RANGE.exec(part) ?? [];
    return Number(from) <= Number(number) && Number(number) <= Number(to);
  };
  return [...METADATA_HOSTS].filter((host) => host.split(".").every(fits)).map((host) => host + (match[5] ?? ""));
}

function readAuthority(authority: string, scheme: string | undefined): Destination | undefined {
  const [name, portText] = splitPort(authority.slice(authority.lastIndexOf("@") + 1));
  const destination: Destination | undefined = normaliseHost(name);
  if (!destination) return undefined;
  const port = portText === "" ? defaultPort(scheme) : parsePort(portText);
  if (port !== undefined) destination.port = port;
  if (scheme !== undefined) destination.scheme = scheme;
  return destination;
}

/** The host, out of its brackets, and whatever follows its colon. */
export function splitPort(text: string): [host: string, port: string] {
  const colon = text.indexOf(":");
  if (colon < 0) return [text, ""];
  const bracketed = text.includes("]") ? BRACKETED.exec(text) : null;
  if (bracketed) return [bracketed[1] ?? "", bracketed[2] ?? ""];
  const isBareAddress = text.includes(":", colon + 1) && /^[\da-f]{0,4}:/i.test(text) && normaliseHost(text);
  return isBareAddress ? [text, ""] : [text.slice(0, colon), text.slice(colon + 1)];
}

export function parsePort(text: string): number | undefined {
  return /^\d+$/.test(text) && Number(text) <= MAX_PORT ? Number(text) : undefined;
}

/** `git+ssh` travels by its last part. */
function defaultPort(scheme: string | undefined): number | undefined {
  return scheme === undefined ? undefined : DEFAULT_PORTS.get(scheme.slice(scheme.lastIndexOf("+") + 1));
}
