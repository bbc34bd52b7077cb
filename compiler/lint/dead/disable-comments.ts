import { type Diagnostic, diagnose, type Fault } from "../../diagnostic.js";
import type { SourceFile } from "../../source/file.js";
import { didYouMean } from "../../suggest.js";
import { type DisableComment, disableCommentsIn, type Filtered } from "../disable-comments.js";

const example = (comment: string, flags: string): string =>
  `# policyc-disable-next-line ${comment}\ncommands: [{ program: rsync, flags: ${flags} }]`;

export const unusedDisable: Fault = {
  code: "unused-disable",
  severity: "warning",
  why: "The comment silences nothing today, and would hide a new fault tomorrow.",
  bad: example("flags-demand-both -- twice is meant", "[-v]"),
  good: example("flags-demand-both -- twice is meant", "[-v, --verbose]"),
};

export const disableWithoutReason: Fault = {
  code: "disable-without-reason",
  severity: "warning",
  why: "A reviewer cannot tell why the fault is acceptable.",
  bad: example("flags-demand-both", "[-v, --verbose]"),
  good: example("flags-demand-both -- twice is meant", "[-v, --verbose]"),
};

export interface CommentUse {
  disabled: Filtered["disabled"];
  /** Every code there is, and whether this run would have reported it. */
  codes: ReadonlyMap<string, boolean>;
}

function* faultsOf(
  { span, codes, reason, line }: DisableComment,
  used: Set<string>,
  { codes: known }: CommentUse,
): Iterable<Diagnostic> {
  const unused = (message: string, help: string): Diagnostic => diagnose(unusedDisable, { span, message, help });
  if (codes.length === 0)
    yield unused("this comment names no check", "write `policyc-disable-next-line CODE -- reason`");
  else if (reason === "") {
    const help = "end it with `-- ` and the reason";
    yield diagnose(disableWithoutReason, { span, message: "this comment gives no reason", help });
  }
  for (const code of codes) {
    if (!known.has(code))
      yield unused(`no check has the code \`${code}\``, didYouMean(code, known.keys(), "remove it"));
    else if (known.get(code) && !used.has(`${span.file.name}:${span.start}:${code}`)) {
      yield unused(
        `this comment silences no \`${code}\` on line ${line}`,
        "remove it, or move it above the reported line",
      );
    }
  }
}

/** Runs after all checks, as it needs to know what they found. */
export function commentFaults(files: readonly SourceFile[], use: CommentUse): Diagnostic[] {
  const used = new Set(
    use.disabled.map(({ comment: { span }, diagnostic }) => `${span.file.name}:${span.start}:${diagnostic.code}`),
  );
  return files.flatMap(disableCommentsIn).flatMap((comment) => [...faultsOf(comment, used, use)]);
}
