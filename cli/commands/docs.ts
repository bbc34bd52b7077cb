import type { Command } from "commander";
import { foundPaths } from "../../compiler/policy/rule-paths.js";
import type { DocsOptions } from "../../workbench/page/run.js";
import { examples } from "../help.js";

export function registerDocs(program: Command): void {
  program
    .command("docs")
    .summary("write a page with the rules and a playground")
    .description("Write index.html: a searchable catalogue of the rules, and a playground. It needs no server.")
    .argument("[path...]", "policy files, folders or globs, each a layer (default: .policyc/, else rules/, else none)")
    .requiredOption("-o, --out <dir>", "where to write")
    .option("--title <text>", "the page's heading", "Agent policy")
    .option("--no-defaults", "leave out the default policy")
    .addHelpText(
      "after",
      examples("policyc docs --out site", "policyc docs org/ team/ --out site --title 'Team rules'"),
    )
    .action(async (paths: string[], options: DocsOptions) => {
      // Where there is no policy yet, the page shows the defaults.
      (await import("../../workbench/page/run.js")).runDocs(paths.length > 0 ? paths : foundPaths(), options);
    });
}
