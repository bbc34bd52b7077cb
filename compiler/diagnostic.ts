import type { SourceFile, SourceSpan } from "./source/file.js";

export type DiagnosticSeverity = "error" | "warning" | "notice";

/** Replaces a range of the file's text, given as offsets after any byte-order mark. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface Diagnostic {
  code: string;
  severity: DiagnosticSeverity;
  file: string;
  /** Lines and columns count from 1. `end` is exclusive. */
  line: number;
  column: number;
  end: { line: number; column: number };
  /** The rule's id, or null where the fault is in no rule. */
  rule: string | null;
  /** Its first line stands alone; further lines are evidence. */
  message: string;
  help?: string;
  /** Edits to `file` that mend the fault, to be made together. */
  fix?: Edit[];
  /** The text of `line`. */
  excerpt: string;
}

/** What a check reports. */
export interface Problem {
  span: SourceSpan;
  message: string;
  help?: string;
  /** Text to put in place of `span`, or edits anywhere in its file. */
  fix?: string | Edit[];
  rule?: string | undefined;
  /** In place of the check's own. */
  severity?: DiagnosticSeverity;
}

/** A kind of fault, as the page of checks lists it. */
export interface Fault {
  code: string;
  severity: DiagnosticSeverity;
  why: string;
  /** A whole policy, or only the keys of one rule: see `examplePolicy`. */
  bad: string;
  good: string;
}

export function diagnose({ code, severity }: Pick<Fault, "code" | "severity">, problem: Problem): Diagnostic {
  const { file, start, end } = problem.span;
  const { line, column } = file.position(start);
  const fix = typeof problem.fix === "string" ? [{ start, end, text: problem.fix }] : problem.fix;
  return {
    code,
    severity: problem.severity ?? severity,
    file: file.name,
    line,
    column,
    end: file.position(end),
    rule: problem.rule ?? null,
    message: problem.message,
    ...(problem.help !== undefined && { help: problem.help }),
    ...(fix !== undefined && { fix }),
    excerpt: file.line(line),
  };
}

export const hasErrors = (diagnostics: readonly Diagnostic[]): boolean =>
  diagnostics.some(({ severity }) => severity === "error");

/** In the order of `files`, then of the text. What an anchor or a shared list repeats is kept once. */
export function inReadingOrder(diagnostics: readonly Diagnostic[], files: readonly SourceFile[]): Diagnostic[] {
  const order = new Map(files.map((file, index) => [file.name, index]));
  const rank = ({ file }: Diagnostic): number => order.get(file) ?? files.length;
  const distinct = new Map<string, Diagnostic>();
  for (const diagnostic of diagnostics) {
    const key = [diagnostic.file, diagnostic.line, diagnostic.column, diagnostic.code, diagnostic.message].join("\0");
    if (!distinct.has(key)) distinct.set(key, diagnostic);
  }
  return [...distinct.values()].sort((a, b) => rank(a) - rank(b) || a.line - b.line || a.column - b.column);
}
