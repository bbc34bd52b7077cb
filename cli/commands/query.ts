import type { Command } from "../command.js";

export function registerQuery(program: Command): void {
  program
    .command("query")
    .description("run read-only SQL over logged events, findings and the judge's verdicts")
    .argument("[sql]", "one SELECT statement, in SQLite's dialect")
    .formatOption("rows", ["table", "json", "csv"])
    .option("--schema", "print the tables")
    .examples(
      "policyc query --schema",
      'policyc query "SELECT rule, count(*) FROM findings GROUP BY rule"',
      `policyc query "SELECT * FROM judge_audit WHERE verdict = 'flagged'" --format json`,
    )
    .action(async (sql, options) => (await import("../../workbench/audit/query.js")).query(sql, options));
}
