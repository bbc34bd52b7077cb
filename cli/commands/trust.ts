import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { examples } from "../help.js";

export function registerTrust(program: Command): void {
  program
    .command("trust")
    .description("let a .policyc/, as it is now, weaken rules as well as add them")
    .argument("[dir]", "the folder that holds it, or one beneath", ".")
    .option("--revoke", "take the trust back")
    .addOption(new Option("--list", "print the trusted folders, and which have changed since").conflicts("revoke"))
    .addHelpText("after", examples("policyc trust", "policyc trust --revoke ~/src/app", "policyc trust --list"))
    .action(async (dir: string, options: { revoke?: boolean; list?: boolean }) => {
      const { grant, listed, revoke } = await import("../../workbench/trust.js");
      if (options.list) for (const line of listed()) console.log(line);
      else console.log((options.revoke ? revoke : grant)(resolve(dir)));
    });
}
