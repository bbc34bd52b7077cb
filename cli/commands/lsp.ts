import type { ServerOptions } from "../../workbench/lsp/projects.js";
import type { Command } from "../command.js";

export function registerLsp(program: Command): void {
  program
    .command("lsp")
    .description("serve an editor: a language server on standard input and output")
    .pathsArgument("policy files, folders or globs, each a layer (default: found from each file that is opened)")
    .option("--organisation <path>", "the organisation's layer, whose rules and lists a workspace builds on")
    .defaultsOption()
    .option("--stdio", "changes nothing; some editors add it")
    .option("--clientProcessId <pid>", "end when this process does; some editors add it")
    .examples("policyc lsp", "policyc lsp --organisation ../company-policy")
    .action(async (paths: string[], flags: Omit<ServerOptions, "paths">) => {
      const { serve } = await import("../../workbench/lsp/server.js");
      serve({ ...flags, paths });
    });
}
