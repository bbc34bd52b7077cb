import type { Destination } from "../../../grammar/effects/hosts.js";
import { type Address, parseAddress, UNRESOLVED_HOST } from "../../../grammar/effects/hosts-names.js";
import { matchesGlob, parseGlob } from "../../../grammar/glob.js";
import { addTo, append, GlobMap } from "../glob-map.js";
import { type HostEntry, parseHostEntry } from "./entry.js";

export interface HostTarget extends Destination {
  /** A guess that is only a name. */
  nameOnly?: boolean;
  /** For a guess: the command has this number as a word, as in `connect((host, 4444))`. */
  spellsPort?: (port: number) => boolean;
}

export function readHostEntry(text: string): HostEntry {
  const entry = parseHostEntry(text);
  if (typeof entry === "string") throw new Error(`the host entry ${JSON.stringify(text)} is bad: ${entry}`);
  return entry;
}

export function hitsHost(entry: HostEntry, target: HostTarget): boolean {
  if (!fitsName(entry, target)) return false;
  const namesHosts = entry.kind !== "any" && entry.kind !== "class";
  if (entry.port === undefined) return namesHosts || !target.nameOnly || isSpelledByClass(entry, target);
  if (target.port !== undefined) return target.port === entry.port;
  // With no port in sight, a named host may be reached on any; `:4444` alone must not hit every `ping`.
  if (namesHosts) return true;
  return (!target.nameOnly || /\.[a-z]/.test(target.host)) && Boolean(target.spellsPort?.(entry.port));
}

const LISTS_NAMES = new Set(["metadata", "loopback"]);

/** Two classes are lists of names. `metadata` without a dot is an everyday word. */
function isSpelledByClass(entry: HostEntry, { host }: HostTarget): boolean {
  if (entry.kind !== "class") return false;
  return entry.class === "metadata"
    ? /[.:]/.test(host)
    : entry.class === "loopback" && /^(?:localhost$|127\.)/.test(host);
}

/** An excuse holds only for what is known. */
export function coversHost(entry: HostEntry, target: HostTarget): boolean {
  if (entry.port !== undefined && entry.port !== target.port) return false;
  return entry.kind === "any" || (target.host !== UNRESOLVED_HOST && fitsName(entry, target));
}

function fitsName(entry: HostEntry, { host, class: hostClass }: HostTarget): boolean {
  switch (entry.kind) {
    case "any":
      return true;
    case "class":
      return entry.class === hostClass;
    case "name":
      return entry.name === host;
    case "domain":
      return entry.name === host || host.endsWith(`.${entry.name}`);
    case "wildcard":
      return [entry.glob, entry.glob.replace(/^\*\./, "")].some((glob) => matchesGlob(parseGlob(glob, true), host));
    case "range": {
      const address = parseAddress(host);
      return address !== undefined && networkOf(address, entry.bits) === networkOf(entry.address, entry.bits);
    }
  }
}

function networkOf(address: Address, bits: number): string {
  const bytes = address.toByteArray().map((byte, at) => byte >> Math.min(8, Math.max(0, (at + 1) * 8 - bits)));
  return `${bytes.join(".")}/${bits}`;
}

function mayFitDotlessName(entry: HostEntry): boolean {
  if (entry.kind === "name" || entry.kind === "domain") return !entry.name.includes(".");
  return entry.kind === "wildcard" || (entry.kind === "class" && entry.class === "loopback");
}

/** Finds the few entries that a destination could hit. */
export class HostLookup<Value> {
  /** Some entry can be hit by a guess that is only a name, and has no dot. */
  hasDotlessHosts = false;
  private readonly byName = new GlobMap<Value>();
  /** By class, network or `*`. */
  private readonly byGroup = new Map<string, Value[]>();
  /** Classes that a bare name does not hit. */
  private readonly forAddresses = new Map<string, Value[]>();
  private readonly prefixLengths = new Set<number>();

  add(entry: HostEntry, value: Value): void {
    this.hasDotlessHosts ||= mayFitDotlessName(entry);
    if (entry.kind === "class" && entry.port === undefined && !LISTS_NAMES.has(entry.class))
      addTo(this.forAddresses, entry.class, value);
    else if (entry.kind === "any") addTo(this.byGroup, "*", value);
    else if (entry.kind === "class") addTo(this.byGroup, entry.class, value);
    else if (entry.kind === "name") this.byName.add(entry.name, value);
    else if (entry.kind === "domain") this.byName.add(parseGlob(`*${entry.name}`, true), value);
    else if (entry.kind === "wildcard") this.byName.add(parseGlob(entry.glob.replace(/^\*\./, "*"), true), value);
    else {
      addTo(this.byGroup, networkOf(entry.address, entry.bits), value);
      this.prefixLengths.add(entry.bits);
    }
  }

  candidates({ host, class: hostClass, nameOnly }: HostTarget): Value[] {
    const found: Value[] = [];
    append(found, this.byName.matching(host));
    append(found, this.byGroup.get("*"));
    append(found, this.byGroup.get(hostClass));
    if (!nameOnly) append(found, this.forAddresses.get(hostClass));
    const address = this.prefixLengths.size > 0 ? parseAddress(host) : undefined;
    if (address) for (const bits of this.prefixLengths) append(found, this.byGroup.get(networkOf(address, bits)));
    return found;
  }
}
