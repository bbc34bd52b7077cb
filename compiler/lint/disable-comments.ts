import type { Diagnostic } from "../diagnostic.js";
import type { SourceFile, SourceSpan } from "../source/file.js";

/** `# policyc-disable-next-line CODE, CODE -- reason` */
export interface DisableComment {
  span: SourceSpan;
  /** The next line that is no comment. */
  line: number;
  codes: string[];
  reason: string;
}

const DIRECTIVE = /#[ \t]*policyc-disable-next-line\b([^\r\n]*)/g;

export function disableCommentsIn(file: SourceFile): DisableComment[] {
  return Array.from(file.text.matchAll(DIRECTIVE), (match) => {
    const [, codes = "", reason = ""] = /^(.*?)(?:(?:^|\s)--(.*))?$/s.exec(match[1] ?? "") ?? [];
    let line = file.position(match.index).line + 1;
    while (/^\s*#/.test(file.line(line))) line++;
    const span = file.span(match.index, match.index + match[0].length);
    return { span, line, codes: codes.split(/[\s,]+/).filter(Boolean), reason: reason.trim() };
  });
}

export interface Filtered {
  kept: Diagnostic[];
  /** Each diagnostic that was dropped, with the comment that did it. */
  disabled: { diagnostic: Diagnostic; comment: DisableComment }[];
}

export function withoutDisabled(diagnostics: readonly Diagnostic[], files: readonly SourceFile[]): Filtered {
  const comments = new Map<string, DisableComment>();
  for (const comment of diagnostics.length > 0 ? files.flatMap(disableCommentsIn) : []) {
    for (const code of comment.codes) comments.set(`${comment.span.file.name}:${comment.line}:${code}`, comment);
  }
  const result: Filtered = { kept: [], disabled: [] };
  for (const diagnostic of diagnostics) {
    const comment = comments.get(`${diagnostic.file}:${diagnostic.line}:${diagnostic.code}`);
    if (comment) result.disabled.push({ diagnostic, comment });
    else result.kept.push(diagnostic);
  }
  return result;
}
