import type { Command } from "commander";
import type { CheckOptions } from "../../workbench/verdicts/check.js";
import { examples } from "../help.js";
import { withVerdictOptions } from "../options.js";

export function registerCheck(program: Command): void {
  withVerdictOptions(program.command("check"))
    .summary("give the verdict on a command")
    .description("Give the verdict on a command, without running it. Exits 1 for `ask` and `block`.")
    .usage("[options] [command]")
    .argument("[command...]", "the shell text, as one argument")
    .option("--jsonl", "read an event a line from standard input, and write a verdict a line")
    .addHelpText(
      "after",
      examples(
        "policyc check 'cd ~ && echo x >> .bashrc'",
        "policyc check 'git push -f' --rules team.yaml --json",
        `echo '{"type": "file_read", "path": ".env"}' | policyc check --jsonl`,
      ),
    )
    .action(async (words: string[], options: CheckOptions) => {
      const { runCheck } = await import("../../workbench/verdicts/check.js");
      process.exitCode = await runCheck(words, options);
    });
}
