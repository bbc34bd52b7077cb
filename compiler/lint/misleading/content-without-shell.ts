import { textAt } from "../../source/file.js";
import type { LintCheck, Problem } from "../context.js";
import { inline } from "../yaml-text.js";

export const contentWithoutShell: LintCheck = {
  code: "content-without-shell",
  severity: "warning",
  why: "The rule sees what a file tool writes, but not the same text from a here-document, `echo >>` or `sed -i`.",
  bad: "event_types: [file_write]\nfields: [content]\npatterns: [debugger]",
  good: "event_types: [file_write, shell]\nfields: [content]\npatterns: [debugger]",

  *run({ runnable }): Iterable<Problem> {
    for (const { id, node, compiled } of runnable) {
      const { eventTypes, fields } = compiled;
      const types = node.get("event_types");
      // With `path` beside it, the rule is about the file tool's own fields.
      if (!types || !fields.includes("content") || fields.includes("path")) continue;
      if (!eventTypes.includes("file_write") || eventTypes.includes("shell")) continue;
      const meant = inline([...eventTypes, "shell"], types.span.file);
      yield {
        span: types.span,
        rule: id,
        message: "text that a command writes gets past this rule",
        help: `write \`event_types: ${meant}\``,
        ...(/^\[[^#]*$/.test(textAt(types.span)) && { fix: meant }),
      };
    }
  },
};
