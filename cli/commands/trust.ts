import { Option } from "commander";
import type { Command } from "../command.js";

export function registerTrust(program: Command): void {
  program
    .command("trust")
    .description("let a .policyc/, as it is now, weaken rules as well as add them")
    .argument("[dir]", "the folder that holds it, or one beneath", ".")
    .option("--revoke", "take the trust back")
    .addOption(new Option("--list", "print the trusted folders, and which have changed since").conflicts("revoke"))
    .examples("policyc trust", "policyc trust --revoke ~/src/app", "policyc trust --list")
    .action(async (dir, flags) => (await import("../../workbench/trust.js")).runTrust(dir, flags));
}
