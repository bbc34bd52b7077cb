import { createHash } from "node:crypto";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { Diagnostic, Fault } from "../../diagnostic.js";
import { fullMessage } from "./github.js";

const LEVELS = { error: "error", warning: "warning", notice: "note" } as const;
const DESCRIPTION_LENGTH = 1024;

const uriOf = (file: string): string =>
  isAbsolute(file) ? pathToFileURL(file).href : file.split("/").map(encodeURIComponent).join("/");

function describe({ code, severity, why, bad, good }: Fault): object {
  return {
    id: code,
    shortDescription: { text: (/^.*?\.(?= |$)/s.exec(why)?.[0] ?? why).slice(0, DESCRIPTION_LENGTH) },
    fullDescription: { text: why.slice(0, DESCRIPTION_LENGTH) },
    help: {
      text: `${why}\n\nAvoid:\n${bad}\n\nPrefer:\n${good}`,
      markdown: `${why}\n\nAvoid:\n\n\`\`\`yaml\n${bad}\n\`\`\`\n\nPrefer:\n\n\`\`\`yaml\n${good}\n\`\`\``,
    },
    defaultConfiguration: { level: LEVELS[severity] },
  };
}

export function formatSarif(diagnostics: readonly Diagnostic[], faults: readonly Fault[], version: string): string {
  const occurrences = new Map<string, number>();
  const results = diagnostics.map((diagnostic) => {
    const { code, severity, file, line, column, end, rule, excerpt } = diagnostic;
    // Without the line's number, so that an alert stays the same alert when its rule moves.
    const hash = createHash("sha256")
      .update(JSON.stringify([code, file, rule, excerpt.trim()]))
      .digest("hex")
      .slice(0, 16);
    occurrences.set(hash, (occurrences.get(hash) ?? 0) + 1);
    const region = { startLine: line, startColumn: column, endLine: end.line, endColumn: end.column };
    return {
      ruleId: code,
      level: LEVELS[severity],
      // In SARIF's plain text, `[text](target)` is a link.
      message: { text: fullMessage(diagnostic).replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]") },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
      // Not `primaryLocationLineHash`: `upload-sarif` computes that, and warns about any other value.
      partialFingerprints: { "policycRuleLine/v1": `${hash}:${occurrences.get(hash)}` },
    };
  });
  const run = {
    tool: { driver: { name: "policyc", version, rules: faults.map(describe) } },
    columnKind: "utf16CodeUnits",
    results,
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}
