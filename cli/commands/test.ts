import type { Command } from "commander";
import { RULE_PATHS_HELP, rulePaths } from "../../compiler/policy/rule-paths.js";
import { examples } from "../help.js";

export function registerTest(program: Command): void {
  program
    .command("test")
    .description("run the rules' examples")
    .argument("[path...]", RULE_PATHS_HELP)
    .option("--no-defaults", "leave out the default policy")
    .addHelpText("after", examples("policyc test", "policyc test .policyc/git.yaml"))
    .action(async (paths: string[], options: { defaults: boolean }) => {
      const { runTest } = await import("../build/test.js");
      process.exitCode = runTest(rulePaths(paths), options);
    });
}
