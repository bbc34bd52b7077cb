import type { BuildOptions } from "../../workbench/build.js";
import type { Command } from "../command.js";
import { folderValue } from "../values.js";

export function registerBuild(program: Command): void {
  program
    .command("build")
    .description("check the rules, and compile them into matcher modules")
    .pathsArgument()
    .option("-o, --out <dir>", "where to write", folderValue, "generated")
    .option("--check", "write nothing, and fail if the output is stale")
    .option("--standalone", "write one module with no imports, which runs in a browser too")
    .defaultsOption()
    .examples(
      "policyc build",
      "policyc build org/ team/ --out src/policy",
      "policyc build --check",
      "policyc build --standalone --out public/policy",
    )
    .action(async (paths: string[], options: BuildOptions) => {
      const { runBuild } = await import("../../workbench/build.js");
      process.exitCode = runBuild(paths, options);
    });
}
