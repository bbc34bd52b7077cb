// A remote's name hides its address. Git's settings, or the event's facts, give it.
import { gitCallAt } from "../../git/call.js";
import { isAddress, namedRemotes, remoteUrls, shortAddress, usesRemote } from "../../git/remotes.js";
import { isExact, UNKNOWN } from "../marks.js";
import { currentDirectory } from "../state/variables.js";
import type { Invocation } from "./invocation.js";
import { reachHost } from "./network.js";

/** Each search looks through the calls before it. Past this many, the host is doubt. */
const MAX_REMOTES_SOUGHT = 200;

function urlsUsedBy({ shell, index }: Invocation): readonly string[] {
  const { host, remotes } = shell.setting;
  const inspection = shell.record.found;
  const git = gitCallAt(inspection, index);
  if (!usesRemote(git) || git.has("--help", "-h")) return [];
  if (++shell.setting.remotesSought > MAX_REMOTES_SOUGHT) return [UNKNOWN];
  const named = namedRemotes(git);
  if (remotes && named.length > 0 && named.every(isAddress)) return [];
  if (remotes) return remotes.filter((remote) => /^[^./~][^/]*\//.test(remote)).map((remote) => `https://${remote}`);
  const folder = currentDirectory(shell);
  // A folder that is not there yet gets its remotes from the command, which names their hosts itself.
  if (isExact(folder) && !host.gitPlace?.(folder).exists) return [];
  const urls = isExact(folder) ? remoteUrls({ inspection, host, run: git.call.run, folder }, git) : undefined;
  const hidden = urls?.filter((url) => isAddress(url) && !named.includes(url));
  if (hidden?.length)
    inspection.gitRemotes = [...new Set([...(inspection.gitRemotes ?? []), ...hidden.map(shortAddress)])];
  return hidden ?? [UNKNOWN];
}

export function reachGitRemotes(call: Invocation): void {
  const { setting, remote } = call.shell;
  if (remote || !(setting.remotes ?? setting.host.gitSettings)) return;
  for (const url of urlsUsedBy(call)) {
    // A stored address may hold a password, which no effect may show.
    reachHost(call, call.madeUp(url.replace(/(?<=:\/\/)[^/]*@/, "").replace(/[?#].*/s, "")));
  }
}
