import type { Command } from "commander";

/** The flags that `check` and `explain` share. */
export const withVerdictOptions = (command: Command): Command =>
  command
    .option("--rules <path...>", "use these layers on the defaults, in place of the installed ones")
    .option("--no-defaults", "leave out the default policy")
    .option("--cwd <dir>", "where the command would run (default: here)")
    .option("--home <dir>", "what ~ stands for (default: your home folder)")
    .option("--json", "print JSON");
