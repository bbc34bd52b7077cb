import type { Command } from "commander";
import { RULE_PATHS_HELP, rulePaths } from "../../compiler/policy/rule-paths.js";
import type { BuildOptions } from "../build/run.js";
import { examples } from "../help.js";

export function registerBuild(program: Command): void {
  program
    .command("build")
    .description("check the rules, and compile them into matcher modules")
    .argument("[path...]", RULE_PATHS_HELP)
    .option("-o, --out <dir>", "where to write", "generated")
    .option("--check", "write nothing, and fail if the output is stale")
    .option("--standalone", "write one module with no imports, which runs in a browser too")
    .option("--no-defaults", "leave out the default policy")
    .addHelpText(
      "after",
      examples(
        "policyc build",
        "policyc build org/ team/ --out src/policy",
        "policyc build --check",
        "policyc build --standalone --out public/policy",
      ),
    )
    .action(async (paths: string[], options: BuildOptions) => {
      const { runBuild } = await import("../build/run.js");
      process.exitCode = runBuild(rulePaths(paths), options);
    });
}
