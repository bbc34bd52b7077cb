import type { Diagnostic } from "../../compiler/diagnostic.js";
import { formatDiagnostics } from "../../compiler/format-text.js";
import { wantsColour } from "./output.js";

export function reportDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0) console.error(formatDiagnostics(diagnostics, { colour: wantsColour(process.stderr) }));
}
