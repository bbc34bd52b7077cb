import type { DocsOptions } from "../../workbench/page/run.js";
import type { Command } from "../command.js";
import { folderValue } from "../values.js";

export function registerDocs(program: Command): void {
  program
    .command("docs")
    .summary("write a page with the rules and a playground")
    .description("Write index.html: a searchable catalogue of the rules, and a playground. It needs no server.")
    .pathsArgument("policy files, folders or globs, each a layer (default: .policyc/, else rules/, else none)")
    .requiredOption("-o, --out <dir>", "where to write", folderValue)
    .option("--title <text>", "the page's heading", "Agent policy")
    .defaultsOption()
    .examples("policyc docs --out site", "policyc docs org/ team/ --out site --title 'Team rules'")
    .action(async (paths: string[], options: DocsOptions) => {
      (await import("../../workbench/page/run.js")).runDocs(paths, options);
    });
}
