import { readFileSync } from "node:fs";
import { join } from "node:path";
import { emitStandalone } from "../../compiler/emit/standalone.js";
import { plural } from "../../compiler/format-text.js";
import { BUILD_CHECKS } from "../../compiler/lint/errors/index.js";
import { givenLayers } from "../../compiler/load/given-layers.js";
import { examineOrThrow } from "../../compiler/policy/load.js";
import { foundPaths } from "../../compiler/policy/rule-paths.js";
import { statOf } from "../../runtime/layers/policy-files.js";
import { printable } from "../../runtime/printable.js";
import { messageOf, UserError } from "../../runtime/user-error.js";
import { writeAtomically } from "../../runtime/write-atomically.js";
import { GENERATOR, renderPage } from "./page.js";
import { pageRules } from "./rules.js";

export interface DocsOptions {
  out: string;
  title: string;
  defaults: boolean;
}

export function runDocs(paths: readonly string[], { out, title, defaults }: DocsOptions): void {
  // Where there is no policy yet, the page shows the defaults.
  const layers = givenLayers(paths.length > 0 ? paths : foundPaths(), { defaults });
  const { checked } = examineOrThrow(layers, BUILD_CHECKS);
  const rules = pageRules(checked);
  const file = join(out, "index.html");
  writePage(file, renderPage({ title, rules, matchers: emitStandalone(checked.policy).get("index.js") ?? "" }));
  console.log(`Wrote ${printable(file)}, with ${plural(rules.length, "rule")}. Open it in a browser.`);
}

function writePage(file: string, page: string): void {
  try {
    if (statOf(file) && !readFileSync(file, "utf8").includes(GENERATOR)) {
      throw new Error("policyc did not generate it. Move it, or choose another --out.");
    }
    writeAtomically(file, page, { mode: 0o644 });
  } catch (error) {
    throw new UserError(`cannot write ${file}: ${messageOf(error)}`);
  }
}
