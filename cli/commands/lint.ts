import { type Command, Option } from "commander";
import { RULE_PATHS_HELP } from "../../compiler/policy/rule-paths.js";
import { examples } from "../help.js";
import type { LintFlags } from "../lint/run.js";

const FORMATS: LintFlags["format"][] = ["text", "json", "sarif", "github"];

export function registerLint(program: Command): void {
  program
    .command("lint")
    .description("find rules that are broken, slow, too wide, evadable or dead")
    .argument("[path...]", RULE_PATHS_HELP)
    .addOption(new Option("--format <format>", "how to print what is found").choices(FORMATS).default("text"))
    .option("--fix", "mend what can be mended, in the files")
    .option("--strict", "fail on warnings too")
    .option("--base <ref>", "also report what is weaker than at this git revision")
    .option("--no-defaults", "leave out the default policy")
    .addHelpText(
      "after",
      examples(
        "policyc lint",
        "policyc lint .policyc/git.yaml --fix",
        "policyc lint --strict --base origin/main --format github",
        "policyc lint --format sarif > policyc.sarif",
      ),
    )
    .action(async (paths: string[], flags: LintFlags) => {
      const { runLintCommand } = await import("../lint/run.js");
      process.exitCode = await runLintCommand(paths, flags);
    });
}
