import type { Command } from "../command.js";

export function registerJudge(program: Command): void {
  const judge = program
    .command("judge")
    .description("the model that serves the sub-agent gate and the audit")
    .examples("policyc judge test");

  judge
    .command("test")
    .description("make one call to the judge, and say what is wrong with its set-up")
    .examples("policyc judge test", "POLICYC_HOME=/tmp/trial policyc judge test")
    .action(async () => (await import("../../workbench/audit/try-judge.js")).tryJudge());
}
