import { lstatSync, readlinkSync } from "node:fs";
import { resolvePath } from "../../grammar/effects/paths.js";
import { attempt } from "../attempt.js";
import { cached } from "../engine/memo.js";

/** As many as the kernel follows. */
const MAX_HOPS = 40;
/** These would lead to the hook's own streams and folder, not the command's. */
const OWN = /^\/(?:dev\/(?:fd|std\w+)|proc\/[^/]+(?:\/task\/[^/]+)?\/(?:fd|cwd|exe))$/;
/** These keep their names, since the hook's process number would read as another process's. */
const SELF = /^\/proc\/(?:thread-)?self$/;

type Entry = { target: string } | "plain" | "missing";

function entryAt(path: string): Entry {
  if (OWN.test(path)) return "missing";
  if (SELF.test(path)) return "plain";
  // What the hook cannot reach, the command cannot reach either.
  const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
  const target = stats?.isSymbolicLink() ? attempt(() => readlinkSync(path)) : undefined;
  return target ? { target } : stats ? "plain" : "missing";
}

/**
 * Gives what a path turns into at each link on its way, the real path last. Every step counts, since a rule may
 * name any of them, and so does a link to nothing, since a write would make its target.
 */
export function linkFollower(): (path: string) => string[] {
  const entries = new Map<string, Entry>();
  return (path) => {
    const steps: string[] = [];
    let reached = "/";
    let rest = path.split("/");
    while (rest.length > 0 && steps.length < MAX_HOPS) {
      const next = resolvePath(reached, rest.shift() || ".");
      const entry = cached(entries, next, entryAt);
      if (entry === "missing") break;
      if (entry === "plain") reached = next;
      else {
        if (entry.target.startsWith("/")) reached = "/";
        rest = [...entry.target.split("/"), ...rest];
        steps.push(resolvePath(reached, `./${rest.join("/")}`));
      }
    }
    return steps;
  };
}
