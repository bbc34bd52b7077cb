// The process that runs a policy's regexes, so that the server never does.
import { examine } from "../../compiler/examine.js";
import type { CheckedRule } from "../../compiler/lint/check.js";
import { exponentialRegex } from "../../compiler/lint/errors/exponential-regex.js";
import { BUILD_CHECKS } from "../../compiler/lint/errors/index.js";
import { QUICK_CHECKS } from "../../compiler/lint/errors/quick.js";
import { runLint } from "../../compiler/lint/run.js";
import { type ExampleResult, runExamples } from "../../compiler/lint/run-rule.js";
import { messageOf } from "../../runtime/user-error.js";
import { bufferReader } from "./buffers.js";
import type { Answer, ExampleVerdict, Job } from "./deep-checks.js";
import { earlyDiagnostics } from "./early.js";

// Waits for the write: the work that follows would hold a long message back.
const send = (answer: Answer): Promise<unknown> => new Promise((sent) => process.send?.(answer, sent));

function labelOf({ verdict, holds }: ExampleResult): string {
  if (verdict.error !== undefined) return "✗ cannot be judged";
  const byFallback = verdict.findings.length > 0 && verdict.findings.every(({ fallback }) => fallback);
  const outcome = verdict.findings.length === 0 ? "no match" : verdict.decision;
  return `${holds ? "✓" : "✗"} ${outcome}${byFallback ? ", by fallback" : ""}`;
}

const verdictsOf = (rule: CheckedRule): ExampleVerdict[] =>
  runExamples(rule).map((result) => {
    const { file, end } = result.node.span;
    return { file: file.name, end, label: labelOf(result) };
  });

async function check({ cwd, layers, buffers }: Job): Promise<void> {
  const options = { cwd, reader: bufferReader(buffers) };
  // Such a regex can stall each of its examples for seconds, so it is reported before they run.
  const diagnostics = earlyDiagnostics(examine(layers, [...QUICK_CHECKS, exponentialRegex], options));
  if (diagnostics.some(({ code }) => code === exponentialRegex.code)) await send({ diagnostics });
  const built = examine(layers, BUILD_CHECKS, options);
  await send({ diagnostics: earlyDiagnostics(built) });
  await send({ verdicts: built.checked.rules.flatMap(verdictsOf) });
  await send({ diagnostics: (await runLint(built, {})).diagnostics, isLast: true });
}

process.on("message", (job: Job) => check(job).catch((error) => send({ failure: messageOf(error), isLast: true })));
process.on("disconnect", () => process.exit());
