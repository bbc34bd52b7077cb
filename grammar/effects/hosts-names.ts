import ipaddr from "ipaddr.js";
import { ADDRESS_SPELLING_NAMES, LOOPBACK_NAMES, METADATA_HOSTS, PRIVATE_NAMES } from "./hosts-data.js";
import type { HostClass } from "./types.js";

export interface Host {
  host: string;
  class: HostClass;
}

export type Address = ipaddr.IPv4 | ipaddr.IPv6;

export const UNRESOLVED_HOST = "*";

const PLAIN_NAME = /^[a-z0-9_][a-z0-9_.-]*$/;
const NUMERIC = /^(?:0x[\da-f]*|\d+)(?:\.(?:0x[\da-f]*|\d+)){0,3}$/;
/** ipaddr.js refuses other text by throwing, which is slow. */
const MAY_BE_IPV6 = /^[\da-f]*:[\da-f]*:[\da-fx:.]*(?:%|$)/i;
// The analyser's marks, and the patterns that curl expands by itself.
const NOT_ONE_HOST = /[\uFDD0-\uFDD3*?{}[\]]/;
const LONGEST_ADDRESS = 1024;

const RANGE_CLASSES: Readonly<Record<string, HostClass>> = {
  loopback: "loopback",
  unspecified: "loopback",
  linkLocal: "link-local",
  private: "private",
  carrierGradeNat: "private",
  uniqueLocal: "private",
  deprecatedSiteLocal: "private",
};

/** A name or address, without brackets or port, in its one normal form. Undefined if it can be no host. */
export function normaliseHost(text: string): Host | undefined {
  let name = text.toLowerCase();
  if (!PLAIN_NAME.test(name)) {
    if (name.includes(":")) name = name.replace(/%.*/s, "");
    if (NOT_ONE_HOST.test(name)) return { host: UNRESOLVED_HOST, class: "public" };
    name = toAscii(percentDecoded(name));
    if (!name.includes(":") && !PLAIN_NAME.test(name)) return undefined;
  }
  let end = name.length;
  while (name[end - 1] === ".") end--;
  name = name.slice(0, end);

  const address = parseAddress(name);
  if (address) return hostAt(address);
  return name.includes(":") ? undefined : { host: name, class: classOfName(name) };
}

/** For text that is no address, and is in normal form but for its case. */
export function hostNamed(text: string): Host {
  const host = text.toLowerCase();
  return { host, class: classOfName(host) };
}

/** The address that `name` spells in any notation. An IPv6 address that only carries an IPv4 one gives the latter. */
export function parseAddress(name: string): Address | undefined {
  if (name.includes(":")) {
    if (name.length > LONGEST_ADDRESS || !MAY_BE_IPV6.test(name) || !ipaddr.IPv6.isValid(name)) return undefined;
    const address = ipaddr.IPv6.parse(name);
    return embeddedAddress(address) ?? address;
  }
  if (!NUMERIC.test(name)) return undefined;
  const spelled = name.replace(/0x(?=\.|$)/g, "0");
  return ipaddr.IPv4.isValid(spelled) ? ipaddr.IPv4.parse(spelled) : undefined;
}

function embeddedAddress(address: ipaddr.IPv6): ipaddr.IPv4 | undefined {
  const bytes = address.toByteArray();
  const range = address.range();
  if (range === "6to4") return new ipaddr.IPv4(bytes.slice(2, 6));
  const isCompatible = bytes.findIndex((byte) => byte !== 0) === 12;
  const carries = isCompatible || range === "ipv4Mapped" || range === "rfc6145" || range === "rfc6052";
  return carries ? new ipaddr.IPv4(bytes.slice(12)) : undefined;
}

function hostAt(address: Address): Host {
  const host = address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();
  return { host, class: METADATA_HOSTS.has(host) ? "metadata" : (RANGE_CLASSES[address.range()] ?? "public") };
}

function classOfName(name: string): HostClass {
  if (METADATA_HOSTS.has(name)) return "metadata";
  if (!name.includes(".")) return LOOPBACK_NAMES.has(name) ? "loopback" : "public";
  if (spellsMetadataAddress(name)) return "metadata";
  if (LOOPBACK_NAMES.has(name) || name.endsWith(".localhost")) return "loopback";
  return PRIVATE_NAMES.test(name) ? "private" : "public";
}

function spellsMetadataAddress(name: string): boolean {
  const spelled = name.endsWith(".io") ? ADDRESS_SPELLING_NAMES.exec(name)?.[1] : undefined;
  if (spelled === undefined) return false;
  const address = parseAddress(/[.-]/.test(spelled) ? spelled.replaceAll("-", ".") : `0x${spelled}`);
  return address !== undefined && METADATA_HOSTS.has(address.toString());
}

function percentDecoded(name: string): string {
  // Throwing costs more than a whole verdict, and `%s` is common.
  if (!name.includes("%") || /%(?![\da-f]{2})/.test(name)) return name;
  try {
    return decodeURIComponent(name).toLowerCase();
  } catch {
    return name;
  }
}

/** Full-width and circled digits, ideographic dots and international names, as a resolver gets them. */
function toAscii(name: string): string {
  if (!/[^ -~]/.test(name)) return name;
  const folded = name
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("\u3002", ".")
    .replace(/[\p{Default_Ignorable_Code_Point}\t\r\n]/gu, "");
  if (!/[^ -~]/.test(folded) || folded.length > LONGEST_ADDRESS || /[/\\?#@:]/.test(folded)) return folded;
  try {
    return new URL(`http://${folded}`).hostname;
  } catch {
    return folded;
  }
}
