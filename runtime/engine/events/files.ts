// An event's `files`, which come before the host's.
import type { FileText, Host } from "../../../grammar/host.js";
import { MAX_COMMAND_BYTES } from "../../../grammar/limits.js";

/** `place` makes a name absolute. Throws if `files` is malformed. */
export function withFiles(host: Host, files: unknown, place: (name: string) => string): Host {
  if (files === null) return host;
  const entries = typeof files === "object" && !Array.isArray(files) ? Object.entries(files) : undefined;
  if (!entries?.every(([, text]) => typeof text === "string"))
    throw new Error('the event\'s `files` must give a text for each path, such as {"build.sh":"make"}');
  const byPath = new Map(entries.map(([name, text]): [string, string] => [place(name), text]));
  const over =
    (real: Host["file"]) =>
    (path: string): FileText | undefined => {
      const text = byPath.get(path);
      if (text === undefined) return real?.(path);
      return text.length > MAX_COMMAND_BYTES ? { unread: "large" } : { text: text.replace(/^\uFEFF/, "") };
    };
  return { ...host, file: over(host.file), privateFile: over(host.privateFile) };
}
