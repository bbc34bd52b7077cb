import type { Diagnostic } from "../../diagnostic.js";
import { type SourceFile, textAt } from "../../source/file.js";
import { type DisableComment, disableCommentsIn, withoutDisabled } from "../disable-comments.js";

const keyOf = ({ span, line }: DisableComment): string =>
  `${span.file.name}\0${textAt(span)}\0${span.file.line(line).split(":")[0]?.trim()}`;

/**
 * A comment does not hide a weakening from its reviewer: it makes it a notice, with the reason.
 * One that the base already had was written for an earlier change, and does nothing.
 */
export function acknowledged(found: Diagnostic[], files: SourceFile[], baseFiles: SourceFile[]): Diagnostic[] {
  const earlier = new Set(baseFiles.flatMap(disableCommentsIn).map(keyOf));
  const { kept, disabled } = withoutDisabled(found, files);
  return [
    ...kept,
    ...disabled.map(({ diagnostic, comment }): Diagnostic => {
      if (earlier.has(keyOf(comment))) return diagnostic;
      return { ...diagnostic, severity: "notice", help: `the author says: ${comment.reason}` };
    }),
  ];
}
