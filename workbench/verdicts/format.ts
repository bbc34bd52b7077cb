import picocolors from "picocolors";
import type { Finding, Verdict } from "../../runtime/engine/types.js";
import { printable } from "../../runtime/printable.js";
import { EXIT_FAULT, wantsColour } from "../terminal/output.js";

const MAX_SHOWN = 200;

export const paint = picocolors.createColors(wantsColour());

export const TINTS = { allow: paint.green, log: paint.dim, warn: paint.yellow, ask: paint.magenta, block: paint.red };

/** Users' text, on one line of bounded length. */
export const shown = (text: string): string =>
  printable(text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);

export const exitCodeOf = ({ decision }: Verdict): number =>
  decision === "ask" || decision === "block" ? EXIT_FAULT : 0;

function formatFinding({ rule, action, severity, title, field, evidence, message, ...how }: Finding): string[] {
  const heading = `${TINTS[action](action)}${how.observed ? " (only observed)" : ""}  ${paint.bold(rule)}  ${severity}`;
  const lines = [title === rule ? heading : `${heading}  ${printable(title)}`, `  ${field}: ${shown(evidence)}`];
  if (how.fallback) lines.push(`  by fallback${how.doubt ? `, since this is in doubt: ${shown(how.doubt)}` : ""}`);
  return [...lines, ...(message?.split("\n").map((line) => `  ${printable(line)}`) ?? [])];
}

/** The decision stands alone on the first line, and the findings that gave it come next. */
export function formatVerdict({ decision, findings }: Verdict): string {
  const decides = ({ action, observed }: Finding): number => Number(action === decision && !observed);
  const details = findings.toSorted((a, b) => decides(b) - decides(a)).flatMap(formatFinding);
  return [paint.bold(TINTS[decision](decision)), ...details.map((line) => `  ${line}`)].join("\n");
}
