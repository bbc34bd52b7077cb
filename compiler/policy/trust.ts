import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { policycHome } from "../../runtime/home.js";
import { type Layer, workspaceLayer } from "../../runtime/layers/layers.js";
import { isFolder, statOf } from "../../runtime/layers/policy-files.js";
import { pinTrust, type Trust, trustedFolders, trustFile } from "../../runtime/layers/trust.js";
import { WORKSPACE_POLICY } from "../../runtime/layers/workspace.js";
import { printable } from "../../runtime/printable.js";
import { UserError } from "../../runtime/user-error.js";
import { loadSources, type SourceLayer } from "../load/sources.js";

const NO_POLICY = "none";

export interface PolicyDigest {
  sha256: string;
  /** Its files and folders. */
  paths: string[];
}

/** A folder's `.policyc/` as it is now. */
export function policyDigestOf(folder: string, home: string = policycHome()): PolicyDigest {
  if (!isFolder(join(folder, WORKSPACE_POLICY))) return { sha256: NO_POLICY, paths: [] };
  const { layers, files, folders } = loadSources([workspaceLayer(folder, [], { home })]);
  return { sha256: layers[0]?.sha256 ?? NO_POLICY, paths: [...folders, ...files.map(({ path }) => path)] };
}

/** Version 1 of the trust file names only folders. Each is pinned to the policy that is found there on first use. */
export function pinnedFolders(home: string = policycHome()): Trust[] {
  return trustedFolders(home).map(({ folder, sha256 }) => ({ folder, sha256: sha256 ?? pin(folder, home) }));
}

function pin(folder: string, home: string): string | undefined {
  try {
    if (statOf(folder) === undefined) return undefined;
    const { sha256, paths } = policyDigestOf(folder, home);
    // If the trust file cannot be written, the trust holds only while no policy file is newer than that file.
    const trustedAt = statSync(trustFile(home)).mtimeMs;
    const isAsTrusted = paths.every((path) => statSync(path).mtimeMs <= trustedAt);
    return pinTrust(folder, sha256, home) ?? (isAsTrusted ? sha256 : undefined);
  } catch (error) {
    // It is pinned once it can be read. A call that needs it reports the fault.
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

export function withPinnedTrust(layers: readonly Layer[], home?: string): readonly Layer[] {
  if (layers.every(({ trust }) => trust === undefined || trust.sha256 !== undefined)) return layers;
  const pinned = pinnedFolders(home);
  return layers.map((layer) => ({ ...layer, trust: pinned.find(({ folder }) => folder === layer.trust?.folder) }));
}

export function lapsedTrust({ trust, trusted, path }: SourceLayer): string[] {
  if (trust === undefined || trusted) return [];
  const advice = `Once a person has read it, they can run \`policyc trust\` in ${dirname(path)}.`;
  return [printable(`${path} has changed since it was trusted, so it can only add rules. ${advice}`)];
}
