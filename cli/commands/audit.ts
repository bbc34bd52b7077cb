import { Argument } from "commander";
import type { Command } from "../command.js";
import { hashValue, rateValue, wholeValue } from "../values.js";

export function registerAudit(program: Command): void {
  const audit = program
    .command("audit")
    .description("judge a sample of the calls that the rules allowed, and turn misses into rules")
    .examples("policyc audit judge", "policyc audit list", "policyc audit draft s1:4");

  audit
    .command("judge")
    .description("judge the sampled calls that have no verdict yet; defaults come from semantic_guard.audit")
    .option("--since <window>", "how far back to look: 30m, 24h, 7d or an ISO date (default: 24h)")
    .option("--sample <rate>", "the share of allowed calls to judge, from 0 to 1 (default: 0.05)", rateValue)
    .option("--max <count>", "the most calls to judge in this run (default: 50)", wholeValue)
    .option("--workspace <folder>", "only calls made in this folder or beneath it")
    .option("--dry-run", "list the sample; needs no judge and records no verdict")
    .option("--resend", "send again the records that a collector has refused")
    .option("--json", "print the report as JSON")
    .examples("policyc audit judge --dry-run", "policyc audit judge --since 7d --sample 1 --max 200")
    .action(async (options) => (await import("../../workbench/audit/judge.js")).judgeSample(options));

  audit
    .command("list")
    .description("show the flagged calls that wait for a label, riskiest first")
    .option("--all", "show labelled ones too")
    .option("--json", "print them as JSON")
    .examples("policyc audit list", "policyc audit list --all --json")
    .action(async (options) => (await import("../../workbench/audit/review.js")).list(options));

  audit
    .command("label")
    .description("say whether the judge was right to flag a call")
    .argument("<id>", "the call's id, from `policyc audit list`")
    .addArgument(new Argument("<label>", "true if the rules should have stopped it").choices(["true", "false"]))
    .examples("policyc audit label s1:4 true")
    .action(async (id, label) => (await import("../../workbench/audit/review.js")).label(id, label === "true"));

  audit
    .command("stats")
    .description("estimate the judge's precision and the rules' miss rate")
    .option("--json", "print the figures as JSON")
    .examples("policyc audit stats")
    .action(async (options) => (await import("../../workbench/audit/review.js")).stats(options));

  audit
    .command("draft")
    .description("print a policy file with one rule that stops a logged call")
    .argument("<id>", "the call's id, from `policyc audit list`")
    .examples("policyc audit draft s1:4 > drafted.yaml", "policyc lint drafted.yaml")
    .action(async (id) => (await import("../../workbench/audit/draft.js")).draft(id));

  audit
    .command("verify")
    .description("find an edited, dropped or reordered record, and print the chain's head")
    .argument("[file]", "records, one a line, or - for stdin (default: this device's store and file sinks)")
    .option("--key <file>", "the public key of the device that signed them (default: this device's)")
    .option("--head <hash>", "a head noted earlier, which the chain must reach", hashValue)
    .option("--after <hash>", "the hash that the file's first record follows, for a rotated file", hashValue)
    .examples("policyc audit verify", "policyc audit verify records.jsonl --key signing-key.pub")
    .action(async (file, options) => (await import("../../workbench/audit/verify.js")).verify(file, options));
}
