import type { InitOptions } from "../../workbench/init/run.js";
import type { Command } from "../command.js";

export function registerInit(program: Command): void {
  program
    .command("init")
    .summary("start a policy and a CI workflow for a project")
    .description("Write a starter policy to .policyc/, and a GitHub workflow that reviews it. Overwrites nothing.")
    .argument("[dir]", "the project's folder", ".")
    .option("--no-workflow", "leave out the GitHub workflow")
    .option("--recipes", "add a company's usual rules: branches, clusters, packages, tests, tools and hosts")
    .examples("policyc init", "policyc init --recipes", "policyc init ~/src/app --no-workflow")
    .action(async (dir: string, options: InitOptions) => {
      (await import("../../workbench/init/run.js")).runInit(dir, options);
    });
}
