// An analysis in the protocol's terms.
import type { CodeAction, Diagnostic, InlayHint, Range } from "vscode-languageserver";
import type { Diagnostic as Finding } from "../../compiler/diagnostic.js";
import { printable } from "../../runtime/printable.js";
import type { OpenFile } from "./open-files.js";
import { positionOf, rangeOf } from "./positions.js";

const SEVERITY = { error: 1, warning: 2, notice: 3 } as const;
const TOP = { line: 0, character: 0 };

export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

const findingsIn = ({ analysis, source }: OpenFile): Finding[] =>
  analysis.diagnostics.filter(({ file }) => file === source?.name);

const diagnosticOf = (finding: Finding, { document }: OpenFile): Diagnostic => ({
  range: { start: positionOf(finding, document), end: positionOf(finding.end, document) },
  severity: SEVERITY[finding.severity],
  code: finding.code,
  source: "policyc",
  message: printableLines(finding.help === undefined ? finding.message : `${finding.message}\nhelp: ${finding.help}`),
});

export function diagnosticsOf(open: OpenFile): Diagnostic[] {
  const { failure } = open.analysis;
  const found = findingsIn(open).map((finding) => diagnosticOf(finding, open));
  if (failure === undefined) return found;
  const range = { start: TOP, end: TOP };
  return [{ range, severity: SEVERITY.error, source: "policyc", message: printableLines(failure) }, ...found];
}

/** The fixes on these lines. With `isVersioned`, the editor refuses one if the text has changed meanwhile. */
export function fixesOf(open: OpenFile, { start, end }: Range, isVersioned: boolean): CodeAction[] {
  const { source, document } = open;
  const { uri, version } = document;
  return findingsIn(open).flatMap((finding): CodeAction | [] => {
    const diagnostic = diagnosticOf(finding, open);
    const isApart = diagnostic.range.end.line < start.line || diagnostic.range.start.line > end.line;
    if (!source || !finding.fix || isApart) return [];
    const edits = finding.fix.map((edit) => ({
      range: rangeOf(source.span(edit.start, edit.end), document),
      newText: edit.text,
    }));
    return {
      title: printable(`Fix ${finding.code}: ${(finding.help ?? finding.message).replace(/\s*\n\s*/g, " ")}`),
      kind: "quickfix",
      diagnostics: [diagnostic],
      edit: isVersioned
        ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
        : { changes: { [uri]: edits } },
    };
  });
}

export async function hintsOf({ analysis, source, document }: OpenFile, { start, end }: Range): Promise<InlayHint[]> {
  const hints = (await analysis.verdicts).flatMap(({ file, end, label }) =>
    file === source?.name ? { position: positionOf(source.position(end), document), label, paddingLeft: true } : [],
  );
  return hints.filter(({ position }) => position.line >= start.line && position.line <= end.line);
}
