import type { ReplayOptions } from "../../workbench/replay/run.js";
import type { Command } from "../command.js";
import { wholeValue } from "../values.js";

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
    .rulesOptions()
    .option(
      "--cwd <dir>",
      "the workspace whose policy is used, and where calls that name no folder ran (default: here)",
    )
    .option("--home <dir>", "what ~ stands for where a call does not say")
    .option("--samples <count>", "how many calls to show for each rule", wholeValue, 3)
    .formatOption("the counts", ["text", "json"])
    .jsonShorthand()
    .examples(
      "policyc replay",
      "policyc replay ~/.claude/projects ~/.codex/sessions",
      "policyc replay calls.jsonl --rules draft.yaml --samples 10",
    )
    .action(async (files: string[], options: ReplayOptions) => {
      await (await import("../../workbench/replay/run.js")).runReplay(files, options);
    });
}
