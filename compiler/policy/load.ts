import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import {
  findLayers,
  findWorkspace,
  homesOf,
  type Layer,
  type LayerPlaces,
  type Stack,
} from "../../runtime/layers/index.js";
import { printable } from "../../runtime/printable.js";
import type { Settings } from "../../runtime/settings.js";
import { UserError } from "../../runtime/user-error.js";
import { hasErrors } from "../diagnostic.js";
import { examine } from "../examine.js";
import { formatDiagnostics } from "../format-text.js";
import type { Check, Examination } from "../lint/check.js";
import { QUICK_CHECKS } from "../lint/errors/quick.js";
import { givenLayers } from "../load/given-layers.js";
import type { PolicyReader } from "../load/reader.js";
import type { LoadOptions } from "../load/sources.js";
import { withSecretMarks } from "../merge/secret-marks.js";
import { runtimeSettings } from "../merge/settings.js";
import { lapsedTrust, withPinnedTrust } from "./trust.js";

export interface PolicyChoice {
  /** Layers that were found already, in place of those of `cwd`. */
  stack?: Stack;
  /** Where the call is made, which picks the workspace. */
  cwd?: string | undefined;
  /** `--rules`: these layers on the defaults alone, relative to the process's own directory. */
  rules?: readonly string[] | undefined;
  /** False for `--no-defaults`. */
  defaults?: boolean | undefined;
  places?: LayerPlaces;
  reader?: PolicyReader;
}

export interface LoadedPolicy {
  policy: CompiledPolicy;
  settings: Settings;
  workspace: string;
  /** Every file that was read, included ones too. */
  files: string[];
  /** The folders in which a new policy file would change the result. */
  folders: string[];
  /** For the user: a layer that has lost its trust. */
  notices: string[];
  /** Entries that were skipped, a line each. */
  warnings: string[];
}

/** The policy to enforce. Examples are not run. Throws a `UserError` that holds the diagnostics. */
export function loadPolicy(choice: PolicyChoice = {}): LoadedPolicy {
  const { workspace, layers } = chooseLayers(choice);
  const { checked, diagnostics } = examineOrThrow(layers, QUICK_CHECKS, { reader: choice.reader });
  const { policy, scopes, sources } = checked;
  const files = sources.files.map(({ path }) => path);
  const warnings = diagnostics.map(({ file, line, message }) => printable(`${file}:${line}: ${message}`));
  const notices = sources.layers.flatMap(lapsedTrust);
  return {
    policy,
    settings: withSecretMarks(runtimeSettings(scopes.at(-1)?.state), policy),
    workspace,
    files,
    folders: sources.folders,
    notices,
    warnings,
  };
}

/** No workspace has a say in these settings, so a broken one is not read. */
export function loadSettings(home: string): Settings {
  try {
    // The default rules hold no settings, and take most of the time.
    return loadPolicy({ cwd: home, defaults: false }).settings;
  } catch {
    // The other layers may lean on them. If this fails too, it says why.
    return loadPolicy({ cwd: home }).settings;
  }
}

/** `name` tells the user which policy it is that does not load. */
export function examineOrThrow(
  layers: readonly Layer[],
  checks: readonly Check[],
  { name = "the policy", ...options }: LoadOptions & { name?: string } = {},
): Examination {
  const examination = examine(layers, checks, options);
  if (!hasErrors(examination.diagnostics)) return examination;
  throw new UserError(`${name} does not load\n\n${formatDiagnostics(examination.diagnostics).trimEnd()}`);
}

function chooseLayers({ cwd = process.cwd(), rules = [], defaults = true, places, stack }: PolicyChoice): {
  workspace: string;
  layers: Layer[];
} {
  if (rules.length > 0)
    return { workspace: findWorkspace(cwd, homesOf(places)), layers: givenLayers(rules, { defaults }) };
  const { workspace, layers } = stack ?? findLayers(cwd, places);
  return {
    workspace,
    layers: withPinnedTrust(layers, places?.home).filter(({ kind }) => defaults || kind !== "defaults"),
  };
}
