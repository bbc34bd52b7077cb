import { join } from "node:path";
import { compile } from "../compiler/compile.js";
import { importAdvice, markAsModules } from "../compiler/emit/importable.js";
import { type Changes, compareOutput, writeOutput } from "../compiler/emit/output.js";
import { countDiagnostics, plural } from "../compiler/format-text.js";
import { rulePaths } from "../compiler/policy/rule-paths.js";
import { printable } from "../runtime/printable.js";
import { reportDiagnostics } from "./terminal/diagnostics.js";
import { EXIT_FAULT } from "./terminal/output.js";

export interface BuildOptions {
  out: string;
  check?: boolean;
  standalone?: boolean;
  defaults: boolean;
}

const MAX_LISTED = 20;

/** Returns the exit code. */
export function runBuild(paths: readonly string[], { out, check, standalone = false, defaults }: BuildOptions): number {
  const compilation = compile(rulePaths(paths), { defaults, standalone });
  reportDiagnostics(compilation.diagnostics);
  if (!compilation.ok) {
    console.error(`${countDiagnostics(compilation.diagnostics)}. Nothing was written.`);
    return EXIT_FAULT;
  }
  const { files, policy } = compilation;
  const rules = plural(new Set(policy.rules.map(({ id }) => id)).size, "rule");
  if (check) return reportStaleness(out, compareOutput(out, files), rules);

  const { missing, outdated, stale } = writeOutput(out, files);
  markAsModules(out, files.keys());
  const written = plural(missing.length + outdated.length, "file");
  console.log(`Built ${rules} into ${printable(out)}: ${written} written, ${stale.length} removed.`);
  if (missing.includes("index.js"))
    for (const advice of importAdvice(out, standalone)) console.error(`note: ${advice}`);
  return 0;
}

function reportStaleness(out: string, { missing, outdated, stale }: Changes, rules: string): number {
  const lines = Object.entries({ outdated, missing, "left over": stale }).flatMap(([state, paths]) =>
    paths.map((path) => `  ${state.padEnd(9)}  ${printable(join(out, path))}`),
  );
  if (lines.length === 0) {
    console.log(`${printable(out)} is up to date (${rules}).`);
    return 0;
  }
  const more = lines.length > MAX_LISTED ? [`  and ${lines.length - MAX_LISTED} more`] : [];
  const heading = `${printable(out)} is stale. Run the same command without --check.`;
  console.error([heading, ...lines.slice(0, MAX_LISTED), ...more].join("\n"));
  return EXIT_FAULT;
}
