import { existsSync } from "node:fs";
import { comparedPaths } from "../../cli/compared-paths.js";
import { hasErrors } from "../../compiler/diagnostic.js";
import { examine, givenLayers, pathOf } from "../../compiler/examine.js";
import { formatDiagnostics } from "../../compiler/format-text.js";
import type { Subject } from "../../compiler/lint/check.js";
import { QUICK_CHECKS } from "../../compiler/lint/errors/quick.js";
import { scopesAt, subjectOf } from "../../compiler/lint/subject.js";
import type { LoadOptions } from "../../compiler/load/sources.js";
import { assemble } from "../../compiler/merge/assemble.js";
import { policyAt } from "../../compiler/revision.js";
import type { CompiledPolicy } from "../../runtime/engine/compiled.js";
import type { Layer } from "../../runtime/layers/index.js";
import { UserError } from "../../runtime/user-error.js";

export interface Sides {
  commit: string;
  before: Subject;
  after: Subject;
}

const IS_GLOB = /[*?[{]/;

/** A policy that is new, or was deleted whole, is compared with the defaults alone. */
export function loadSides(ref: string, given: readonly string[], defaults: boolean): Sides {
  const { now, earlier } = comparedPaths(given, ref);
  const { commit, layers, reader } = policyAt(ref, earlier, { defaults });
  const isGone = (path: string): boolean =>
    layers.some((layer) => layer.path === path) && !IS_GLOB.test(path) && !existsSync(path);
  return {
    commit,
    after: load(
      "the policy",
      givenLayers(
        now.filter((path) => !isGone(pathOf(path))),
        { defaults },
      ),
    ),
    before: load(`the policy at ${ref}`, layers, { reader }),
  };
}

/** The policy for calls in the root or in a nested layer's folder, once all its layers are trusted. */
export const policyIn = (side: Subject, anchor: string | undefined): CompiledPolicy => assemble(scopesAt(side, anchor));

function load(name: string, layers: Layer[], options: LoadOptions = {}): Subject {
  if (layers.length === 0) return subjectOf({ layers: [], files: [], folders: [], diagnostics: [], complete: true });
  const { subject, diagnostics } = examine(
    layers.map((layer) => ({ ...layer, trusted: true })),
    QUICK_CHECKS,
    options,
  );
  if (hasErrors(diagnostics))
    throw new UserError(`${name} does not load\n\n${formatDiagnostics(diagnostics).trimEnd()}`);
  return subject;
}
