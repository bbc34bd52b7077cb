import { BlockList, isIP } from "node:net";
import { unescape as percentDecoded } from "node:querystring";
import type { Dispatcher } from "undici";
import type { Environment } from "./caller.js";
import { UserError } from "./user-error.js";

/** A proxy would take these for its own addresses, and text that was meant to stay on the device would leave it. */
const THIS_DEVICE = ["localhost", "127.0.0.0/8", "0.0.0.0", "::1"];

/** The proxy that the usual variables give for `target`, if any. */
export function proxyFor(target: URL, environment: Environment): URL | undefined {
  const read = (name: string): string => (environment[name.toLowerCase()] || environment[name] || "").trim();
  const variable = target.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const value = read(variable);
  const direct = [...THIS_DEVICE, ...read("NO_PROXY").split(/[\s,]+/)];
  if (!value || direct.some((entry) => covers(entry.toLowerCase(), target))) return undefined;
  const address = value.includes("://") ? value : `http://${value}`;
  // The value may hold a password, so it is not quoted.
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new UserError(`${variable} must be an http:// or https:// URL; or add ${target.hostname} to NO_PROXY`);
  }
  return new URL(address);
}

/** `entry` is `*`, a domain with all beneath it, an address or a range, and may end in a port. */
function covers(entry: string, target: URL): boolean {
  const host = target.hostname.replace(/^\[|[\].]$/g, "");
  const [, written = entry, port] = /^\[(.*)\](?::(\d+))?$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (target.port || (target.protocol === "https:" ? "443" : "80"))) return false;
  if (written === "*") return true;
  return isIP(host) ? isInRange(host, written) : `.${host}`.endsWith(`.${written.replace(/^\*?\.|\.$/g, "")}`);
}

function isInRange(address: string, range: string): boolean {
  const [family, width] = isIP(address) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const [, start = "", bits = width] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  if (isIP(start) !== isIP(address) || Number(bits) > width) return false;
  const list = new BlockList();
  list.addSubnet(start, Number(bits), family);
  return list.check(address, family);
}

/** The header's value for the credentials in `url`, if it has any. */
export const basicAuthOf = ({ username, password }: URL): string | undefined =>
  username || password
    ? `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString("base64")}`
    : undefined;

export type Fetch = (url: URL, request: RequestInit) => Promise<Response>;

/** Node's own `fetch` knows no proxy. The caller destroys the dispatcher. */
export async function connectThrough(proxy: URL): Promise<{ fetch: Fetch; dispatcher: Dispatcher }> {
  const { fetch, Pool, ProxyAgent } = await import("undici");
  const dispatcher = new ProxyAgent({
    uri: proxy.origin,
    token: basicAuthOf(proxy),
    // Many proxies open tunnels to port 443 alone, so plain HTTP is forwarded.
    proxyTunnel: false,
    // After an error with the code of a closed socket, undici asks for the tunnel again, at once and without end.
    clientFactory(origin, options) {
      const pool = new Pool(origin, options);
      const connect = pool.connect.bind(pool);
      return Object.assign(pool, {
        connect: (request: Dispatcher.ConnectOptions) =>
          connect(request).catch((cause) => Promise.reject(new Error("no tunnel", { cause }))),
      });
    },
  });
  return { fetch: (url, request) => fetch(url, { ...(request as object), dispatcher }) as Promise<never>, dispatcher };
}
