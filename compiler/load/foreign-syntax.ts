import type { Problem } from "../diagnostic.js";
import type { SourceFile } from "../source/file.js";

/** What pasting leaves in a file. The parser reports these far from where they are, or in its own terms. */
const SIGNS = [
  { find: /^(`{3})/m, message: "this is a Markdown code fence", help: "remove it, and the one that closes it" },
  { find: /^(<{7}|>{7})(?= )/m, message: "this is a marker of a merge conflict", help: "resolve the conflict" },
  { find: /^ *(\t)(?=[ \t]*[\w-])/m, message: "this line is indented with a tab", help: "indent with spaces" },
  {
    find: /^ *(?:-|(?:- )?[\w-]+:)?([\u00A0\u2000-\u200B\u202F\u3000])/m,
    message: "this is a no-break or other special space",
    help: "replace it with a plain space",
  },
  {
    find: /^[ \t]*(\/\/|\/\*(?=\s))/m,
    message: "YAML and JSON have no such comments",
    help: "start a comment with `#`",
  },
];

/** For a file that does not parse: the likely cause, if it is a familiar one. */
export function foreignSyntaxIn(file: SourceFile): Problem | undefined {
  for (const { find, message, help } of SIGNS) {
    const match = find.exec(file.text);
    if (match === null) continue;
    const [whole, sign = ""] = match;
    const end = match.index + whole.length;
    return { span: file.span(end - sign.length, end), message, help };
  }
  return undefined;
}
