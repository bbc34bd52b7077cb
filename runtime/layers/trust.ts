import { linkSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { fingerprint } from "../fingerprint.js";
import { policycHome } from "../home.js";
import { messageOf, UserError } from "../user-error.js";
import { writeAtomically } from "../write-atomically.js";
import { mainWorktreeOf } from "./git.js";
import { realPathOf, statOf, statThroughLinks } from "./policy-files.js";

const TRUST_FORMAT = 2;

/** Trust is for one folder's `.policyc/`, as it was: it reaches neither a later edit nor a folder beneath. */
export interface Trust {
  /** A real path. */
  folder: string;
  /** Of the policy's files. Version 1 stored none, so its entries lack one until they are pinned. */
  sha256?: string | undefined;
}

export const trustFile = (home: string = policycHome()): string => join(home, "trust.json");

/** Hooks run side by side, and must not undo a `trust --revoke`. So they never write the trust file, only these. */
const pinFile = (folder: string, home: string): string => join(home, "trust-pins", fingerprint(folder));

function storedTrust(home: string): Trust[] {
  const file = trustFile(home);
  const unreadable = (cause: string): UserError =>
    new UserError(`cannot read ${file}: ${cause}. Delete it, and run \`policyc trust\` in each workspace again.`);
  if (statThroughLinks(file) === undefined) return [];
  let stored: { version?: unknown; workspaces?: unknown } | null;
  try {
    stored = JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
  } catch (error) {
    throw unreadable(messageOf(error));
  }
  if (stored?.version !== 1 && stored?.version !== TRUST_FORMAT)
    throw unreadable(`its version is not 1 or ${TRUST_FORMAT}`);
  if (!Array.isArray(stored.workspaces)) throw unreadable("it has no list of workspaces");
  if (stored.version === 1)
    return stored.workspaces.flatMap((folder) => (typeof folder === "string" ? { folder } : []));
  return stored.workspaces.filter((entry) => typeof entry?.folder === "string");
}

function withPin({ folder, sha256 }: Trust, home: string): Trust {
  const pin = pinFile(folder, home);
  return { folder, sha256: sha256 ?? (statOf(pin) && readFileSync(pin, "utf8")) };
}

export const trustedFolders = (home: string = policycHome()): Trust[] =>
  storedTrust(home).map((trust) => withPin(trust, home));

/** A linked worktree shares the trust of its main checkout, which the hash keeps to the same bytes. */
export function trustFor(holder: string, workspace: string, home: string): Trust | undefined {
  const stored = storedTrust(home);
  const entryOf = (path: string | undefined): Trust | undefined => stored.find(({ folder }) => folder === path);
  const inMain = (main: string | undefined): string | undefined => main && join(main, relative(workspace, holder));
  const trust = stored.length > 0 && (entryOf(realPathOf(holder)) ?? entryOf(inMain(mainWorktreeOf(workspace))));
  return trust ? withPin(trust, home) : undefined;
}

/** Gives the hash that stands, which is that of whoever came first. Undefined if the home cannot be written. */
export function pinTrust(folder: string, sha256: string, home: string): string | undefined {
  const pin = pinFile(folder, home);
  const draft = `${pin}.${process.pid}`;
  try {
    writeAtomically(draft, sha256, { flush: true });
    try {
      linkSync(draft, pin);
    } finally {
      rmSync(draft);
    }
  } catch {
    // Another process was first, or nothing is pinned.
  }
  return withPin({ folder }, home).sha256;
}

/** Without a hash, it takes the trust back. Returns whether anything changed. */
export function setTrust(holder: string, sha256: string | undefined, home: string = policycHome()): boolean {
  const folder = realPathOf(holder);
  const before = trustedFolders(home);
  const known = before.find((trust) => trust.folder === folder);
  if (sha256 === undefined ? known === undefined : known?.sha256 === sha256) return false;
  const workspaces = [...before.filter((trust) => trust !== known), ...(sha256 ? [{ folder, sha256 }] : [])];
  workspaces.sort((one, other) => (one.folder < other.folder ? -1 : 1));
  const file = trustFile(home);
  try {
    writeAtomically(file, `${JSON.stringify({ version: TRUST_FORMAT, workspaces }, null, 2)}\n`, { flush: true });
    rmSync(pinFile(folder, home), { force: true });
  } catch (error) {
    throw new UserError(`cannot write ${file}: ${messageOf(error)}`);
  }
  return true;
}
