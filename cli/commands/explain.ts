import type { Command } from "commander";
import type { VerdictOptions } from "../../workbench/verdicts/checker.js";
import { examples } from "../help.js";
import { withVerdictOptions } from "../options.js";

export function registerExplain(program: Command): void {
  withVerdictOptions(program.command("explain"))
    .description("show a command's effects, doubts, guesses and findings, underlined in it")
    .usage("[options] <command>")
    .argument("[command...]", "the shell text, as one argument")
    .addHelpText(
      "after",
      examples(
        "policyc explain 'cd ~ && echo x >> .bashrc'",
        `policyc explain 'python -c "print(open(\\".env\\").read())"' --json`,
      ),
    )
    .action(async (words: string[], options: VerdictOptions) => {
      const { runExplain } = await import("../../workbench/verdicts/explain.js");
      process.exitCode = await runExplain(words, options);
    });
}
