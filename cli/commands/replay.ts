import { type Command, InvalidArgumentError, Option } from "commander";
import type { ReplayOptions } from "../../workbench/replay/run.js";
import { examples } from "../help.js";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function registerReplay(program: Command): void {
  program
    .command("replay")
    .summary("show what a policy would have done to recorded calls")
    .description(
      "Show what a policy would have done to recorded calls: counts by rule, samples, and the programs that cause most doubt. Nothing is run.",
    )
    .argument(
      "[file...]",
      "Claude Code or Codex transcripts, event lines, a .txt of commands, folders, or - (default: the event log)",
    )
    .option("--rules <path...>", "use these layers on the defaults, in place of the installed ones")
    .option("--no-defaults", "leave out the default policy")
    .option(
      "--cwd <dir>",
      "the workspace whose policy is used, and where calls that name no folder ran (default: here)",
    )
    .option("--home <dir>", "what ~ stands for where a call does not say")
    .option("--samples <count>", "how many calls to show for each rule", wholeNumber, 3)
    .addOption(new Option("--format <format>", "how to print the counts").choices(["text", "json"]).default("text"))
    .option("--json", "the same as --format json")
    .addHelpText(
      "after",
      examples(
        "policyc replay",
        "policyc replay ~/.claude/projects ~/.codex/sessions",
        "policyc replay calls.jsonl --rules draft.yaml --samples 10",
      ),
    )
    .action(async (files: string[], options: ReplayOptions) => {
      await (await import("../../workbench/replay/run.js")).runReplay(files, options);
    });
}
