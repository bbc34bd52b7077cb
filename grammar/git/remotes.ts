// The remotes that a call uses, and the branches that a push updates, by git's settings.
import { parseDestinations } from "../effects/hosts.js";
import { isKnown } from "../effects/marks.js";
import { resolvePath, withAsciiDecoded } from "../effects/paths.js";
import { currentBranches, DETACHED } from "./branch.js";
import { allOf, earlierGitCalls, type GitCall, type Scene } from "./call.js";
import { type GitSettings, isOn, valuesIn } from "./host.js";

const NAMES_ONE_REMOTE = ["push", "pull", "fetch", "ls-remote"];
const NAMES_REMOTES = ["remote update", "remote prune", "remote show"];
const ROUTING_KEY = /^(?:remotes?|url|push|branch|include(?:if)?)\./i;
const ADDRESS = /^(?:[a-z][a-z\d+.-]*:\/\/[^/]*|[^/]+?:)(.*)/is;

export const usesRemote = ({ name, operands }: GitCall): boolean =>
  NAMES_ONE_REMOTE.includes(name) ||
  (NAMES_REMOTES.includes(name) && (name === "remote update" || operands.length > 0));

/** A URL or `host:path`, as opposed to a remote's name or a folder. */
export const isAddress = (text: string): boolean => /^[^/]+:/.test(text) && !/^file:/i.test(text);

/** `host/owner/name`, without a login, port or `.git`. A folder stays as it is. */
export function shortAddress(url: string): string {
  const host = isAddress(url) ? parseDestinations(url)[0]?.host : undefined;
  if (host === undefined) return url.replace(/\/\/[^/]*@/, "//");
  const path = resolvePath("/", withAsciiDecoded(ADDRESS.exec(url)?.[1] ?? "").replace(/[?#].*/s, ""));
  return (host + path).replace(/(?:\.git|\/)$/, "");
}

/** As git lists a key: its section and name in lower case. */
const listed = (key: string): string => key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());

/** What an earlier call sets. Undefined if it changes where a push goes in some other way. */
function settingsBy(git: GitCall): GitSettings | undefined {
  const { name, operands } = git;
  const [first = "", second = ""] = operands;
  if (name === "remote add" || name === "remote set-url")
    return git.isPlain ? [[`remote.${first}.${git.has("--push") ? "pushurl" : "url"}`, second]] : undefined;
  if (name === "remote rename") return undefined;
  if (!name.startsWith("config") || (isKnown(first) && !ROUTING_KEY.test(first))) return [];
  if (git.has("--get", "--get-all", "--get-regexp") || name === "config get") return [];
  if (operands.length === 1 && name === "config" && git.call.flags.length === 0) return [];
  return git.isPlain && operands.length === 2 && !/^include/i.test(first) ? [[listed(first), second]] : undefined;
}

/** The settings that the command itself makes before or in this call. */
export function ownSettings(scene: Scene, git: GitCall | undefined): GitSettings | undefined {
  const earlier = earlierGitCalls(scene).map(settingsBy);
  if (earlier.includes(undefined) || git?.isPlain === false) return undefined;
  const own = (git?.settings ?? []).map((text) => /^([^=]*)=?(.*)/s.exec(text) ?? []);
  return [
    ...earlier.flatMap((some) => some ?? []),
    ...own.map(([, key = "", value]) => [listed(key), value || "true"] as const),
  ];
}

function settingsAt(scene: Scene, git: GitCall | undefined): GitSettings | undefined {
  const [stored, own] = [scene.host.gitSettings?.(scene.folder), ownSettings(scene, git)];
  return stored && own && [...stored, ...own];
}

/** The longest prefix wins. */
function rewritten(settings: GitSettings, url: string, name: string): string | undefined {
  const fitting = settings.filter(
    ([key, prefix]) => key.startsWith("url.") && key.endsWith(name) && url.startsWith(prefix),
  );
  const [best] = fitting.sort(([, one], [, other]) => other.length - one.length);
  return best && best[0].slice("url.".length, -name.length) + url.slice(best[1].length);
}

function urlsOf(settings: GitSettings, remote: string, isPush: boolean): string[] {
  const usual = (url: string): string => rewritten(settings, url, ".insteadof") ?? url;
  const forPush = isPush ? valuesIn(settings, `remote.${remote}.pushurl`) : [];
  if (forPush.length > 0) return forPush.map(usual);
  const stored = valuesIn(settings, `remote.${remote}.url`);
  const urls = stored.length > 0 ? stored : /[:/]|^\./.test(remote) || usual(remote) !== remote ? [remote] : [];
  return urls.map((url) => (isPush && rewritten(settings, url, ".pushinsteadof")) || usual(url));
}

const allRemotes = (settings: GitSettings): string[] => [
  ...new Set(settings.flatMap(([key]) => /^remote\.(.+)\.url$/s.exec(key)?.[1] ?? [])),
];

function defaultRemotes(scene: Scene, settings: GitSettings, isPush: boolean): string[] {
  const all = allRemotes(settings);
  const branches = all.length > 1 || settings.some(([key]) => key.endsWith("remote")) ? currentBranches(scene) : [];
  if (branches === undefined) return all;
  return (branches.length > 0 ? branches : [DETACHED]).map((branch) => {
    const keys = [...(isPush ? [`branch.${branch}.pushremote`, "remote.pushdefault"] : []), `branch.${branch}.remote`];
    const chosen = keys.flatMap((key) => valuesIn(settings, key).slice(-1))[0];
    return chosen ?? (all.length === 1 ? (all[0] as string) : "origin");
  });
}

/** The remotes that the call spells, by name or address. */
export function namedRemotes(git: GitCall | undefined): string[] {
  if (git?.name === "clone") return git.operands.slice(0, 1);
  if (!git || !usesRemote(git)) return [];
  if (NAMES_REMOTES.includes(git.name) || git.has("--multiple")) return git.operands;
  return git.operands.length > 0 ? git.operands.slice(0, 1) : git.values("--repo").slice(-1);
}

function remotesOf(scene: Scene, git: GitCall | undefined, settings: GitSettings): string[] {
  const isPush = git?.name === "push";
  const named = namedRemotes(git).flatMap((name) => {
    const group = isPush ? [] : valuesIn(settings, `remotes.${name}`);
    return group.length > 0 ? group.flatMap((names) => names.split(/\s+/)) : name;
  });
  if (named.length > 0) return named;
  const fetchesAll = git?.has("--all") || isOn(valuesIn(settings, "fetch.all").at(-1));
  const takesAll = git?.name === "remote update" || (git && usesRemote(git) && !isPush && fetchesAll);
  return takesAll ? allRemotes(settings) : defaultRemotes(scene, settings, isPush);
}

/** The addresses that the call uses. For one that uses none, those of the default remote. */
export function remoteUrls(scene: Scene, git: GitCall | undefined): string[] | undefined {
  const settings = settingsAt(scene, git);
  return (
    settings && remotesOf(scene, git, settings).flatMap((remote) => urlsOf(settings, remote, git?.name === "push"))
  );
}

/** As `remoteUrls`, in short, and by the text alone where there is no machine to ask. */
export function remoteAddresses(
  scene: Scene,
  git: GitCall | undefined,
  given?: readonly string[],
): readonly string[] | undefined {
  if (!given && scene.host.gitSettings) return remoteUrls(scene, git)?.map(shortAddress);
  const [own, named] = [ownSettings(scene, git), namedRemotes(git)];
  if (!own) return undefined;
  const ofName = (name: string): readonly string[] | undefined => {
    const urls = urlsOf(own, name, git?.name === "push");
    return urls.length > 0 ? urls.map(shortAddress) : given;
  };
  return allOf((named.length > 0 ? named : ["origin"]).map(ofName));
}

/** None for a tag or any other ref. */
const branchNamed = (ref: string): string[] =>
  /^(?:refs\/(?!heads\/)|tags\/)/.test(ref) ? [] : [ref.replace(/^(?:refs\/)?heads\//, "")];

/** Each branch of the remote that a push would update. `given` stands in for the current branch. */
export function pushedBranches(scene: Scene, git: GitCall, given?: readonly string[]): string[] | undefined {
  const settings = scene.host.gitSettings && !given ? settingsAt(scene, git) : ownSettings(scene, git);
  if (!settings || git.has("--all", "--mirror")) return undefined;
  const ofRemotes = (name: string): string[] =>
    remotesOf(scene, git, settings).flatMap((remote) => valuesIn(settings, `remote.${remote}.${name}`));
  const mode = valuesIn(settings, "push.default").at(-1);
  const typed = git.operands.slice(1).filter((word, at, all) => word !== "tag" && all[at - 1] !== "tag");
  const isBare = git.operands.length < 2;
  if (isBare && git.has("--tags")) return [];
  const stored = ofRemotes("push");
  if (ofRemotes("mirror").some(isOn) || (isBare && stored.length === 0 && mode === "matching")) return undefined;

  /** A refspec without a destination may get one from the settings. */
  const targetsOf = (branch: string): string[] | undefined => {
    const mapping = stored.map((refspec) => refspec.replace(/^\+/, "").split(":"));
    if (mapping.some(([from = ""]) => from.includes("*"))) return undefined;
    const mapped = mapping.find(([from = ""]) => branchNamed(from)[0] === branch)?.[1];
    const followsUpstream = mode === "upstream" || mode === "tracking";
    return branchNamed(
      mapped ?? (followsUpstream ? valuesIn(settings, `branch.${branch}.merge`).at(-1) : undefined) ?? branch,
    );
  };
  const updatedBy = (refspec: string): string[] | undefined => {
    const [from = "", to] = refspec.replace(/^\+/, "").split(/:(?=[^:]*$)/);
    if (to === "" || /[*?[]/.test(refspec)) return undefined;
    if (to !== undefined) return branchNamed(to);
    if (from.includes("@{")) return undefined;
    const branches = from === "HEAD" || from === "@" ? currentBranches(scene, given) : branchNamed(from);
    return branches && allOf([isBare ? [] : branches, ...branches.map(targetsOf)]);
  };
  return allOf((isBare ? (stored.length > 0 ? stored : ["HEAD"]) : typed).map(updatedBy));
}
