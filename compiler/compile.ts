import type { CompiledPolicy } from "../runtime/engine/compiled.js";
import { type Diagnostic, hasErrors } from "./diagnostic.js";
import { catalogueOf } from "./emit/catalogue.js";
import { emitModules } from "./emit/modules.js";
import { emitStandalone } from "./emit/standalone.js";
import { examine } from "./examine.js";
import { BUILD_CHECKS } from "./lint/errors/index.js";
import { givenLayers, type RulePath } from "./load/given-layers.js";

export interface CompileOptions {
  /** What relative paths start from; the process's directory if left out. */
  cwd?: string;
  /** False leaves out the default policy. */
  defaults?: boolean;
  /** One module with no imports, in place of a module for each rule. */
  standalone?: boolean;
}

export type Compilation =
  | {
      ok: true;
      /** For `createEvaluator` of `policyc/engine`. */
      policy: CompiledPolicy;
      /** The text of each generated file, by its path within the output folder. */
      files: Map<string, string>;
      diagnostics: Diagnostic[];
    }
  | { ok: false; diagnostics: Diagnostic[] };

/**
 * Checks and compiles policy files, folders or globs, each a layer on those before. It writes nothing.
 * Faults in the rules come back as diagnostics; a path that is missing or empty throws.
 */
export function compile(paths: string | readonly RulePath[], options: CompileOptions = {}): Compilation {
  const { cwd = process.cwd(), defaults = true, standalone = false } = options;
  const { checked, diagnostics } = examine(givenLayers([paths].flat(), { defaults }), BUILD_CHECKS, { cwd });
  if (hasErrors(diagnostics)) return { ok: false, diagnostics };
  const { policy } = checked;
  const files = standalone ? emitStandalone(policy) : emitModules(policy, catalogueOf(checked));
  return { ok: true, policy, files, diagnostics };
}
