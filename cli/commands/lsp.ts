import type { Command } from "../command.js";

export function registerLsp(program: Command): void {
  program
    .command("lsp")
    .description("serve an editor: a language server on standard input and output")
    .pathsArgument("policy files, folders or globs, each a layer (default: found from each file that is opened)")
    .defaultsOption()
    .option("--stdio", "changes nothing; some editors add it")
    .option("--clientProcessId <pid>", "end when this process does; some editors add it")
    .examples("policyc lsp", "policyc lsp ../company-policy .policyc")
    .action(async (paths: string[], { defaults }: { defaults: boolean }) => {
      const { serve } = await import("../../workbench/lsp/server.js");
      serve({ paths, defaults });
    });
}
