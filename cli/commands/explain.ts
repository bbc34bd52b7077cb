import type { VerdictOptions } from "../../workbench/verdicts/checker.js";
import type { Command } from "../command.js";
import { commandAndOptions } from "../command-argument.js";

export function registerExplain(program: Command): void {
  program
    .command("explain")
    .description("show a command's effects, doubts, guesses and findings, underlined in it")
    .usage("[options] <command>")
    .verdictArguments()
    .examples(
      "policyc explain 'cd ~ && echo x >> .bashrc'",
      `policyc explain '{"type": "file_write", "path": ".git/config"}'`,
      `policyc explain 'python -c "print(open(\\".env\\").read())"' --json`,
    )
    .action(async (words: string[], options: VerdictOptions) => {
      const { runExplain } = await import("../../workbench/verdicts/explain.js");
      process.exitCode = await runExplain(...commandAndOptions(words, options));
    });
}
