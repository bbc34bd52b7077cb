import { describeLine } from "../../runtime/describe-effect.js";
import { stops } from "../../runtime/engine/decisions.js";
import { moreRules, mostTelling } from "../../runtime/engine/telling.js";
import type { Finding, Verdict } from "../../runtime/engine/types.js";
import { printable } from "../../runtime/printable.js";
import { COLOURS, EXIT_FAULT, oneLine, paint } from "../terminal/output.js";

export const exitCodeOf = ({ decision }: Verdict): number => (stops(decision) ? EXIT_FAULT : 0);

function formatFinding({ rule, action, severity, title, field, evidence, message, ...how }: Finding): string[] {
  const heading = `${COLOURS[action](action)}${how.observed ? " (only observed)" : ""}  ${paint.bold(rule)}  ${severity}`;
  const lines = [title === rule ? heading : `${heading}  ${printable(title)}`, `  ${field}: ${oneLine(evidence)}`];
  if (how.script) lines.push(`  in ${oneLine(describeLine(how.script))}`);
  if (how.fallback) lines.push(`  by fallback${how.doubt ? `, since this is in doubt: ${oneLine(how.doubt)}` : ""}`);
  return [...lines, ...(message?.split("\n").map((line) => `  ${printable(line)}`) ?? [])];
}

/** The decision stands alone on the first line, and the findings that gave it come next. */
export function formatVerdict({ decision, findings }: Verdict): string {
  const { shown, more } = mostTelling(findings);
  const details = shown.flatMap(formatFinding);
  if (more > 0) details.push(paint.dim(`${moreRules(more)}: \`check --json\` lists all`));
  return [paint.bold(COLOURS[decision](decision)), ...details.map((line) => `  ${line}`)].join("\n");
}
