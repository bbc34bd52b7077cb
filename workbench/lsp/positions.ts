import type { Position, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Position as SourcePosition, SourceSpan } from "../../compiler/source/file.js";

/** Most editors keep a byte-order mark to themselves. Where one sends it, it counts there, and not in the compiler. */
export const markLength = (document: TextDocument | undefined): number =>
  document?.getText().startsWith("\uFEFF") ? 1 : 0;

/** Both sides count in UTF-16 units. */
export const positionOf = ({ line, column }: SourcePosition, document: TextDocument | undefined): Position => ({
  line: line - 1,
  character: column - 1 + (line === 1 ? markLength(document) : 0),
});

export const rangeOf = ({ file, start, end }: SourceSpan, document: TextDocument | undefined): Range => ({
  start: positionOf(file.position(start), document),
  end: positionOf(file.position(end), document),
});
