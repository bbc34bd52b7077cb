import { withDeadline } from "../deadline.js";
import { sha256 } from "../sha256.js";
import { type Answers, readAnswer, SCHEMAS } from "./answers.js";
import { RUBRICS } from "./rubrics.js";
import type { Judge, JudgeRequest } from "./types.js";

const TAG_LOOKALIKE = /<(?=[\s/\\\p{Cf}]{0,16}untrusted)/giu;

/** The tags carry a hash of what they enclose, so no text can spell the tag that closes it. */
function markAsData(data: Record<string, string>): string {
  const tag = `untrusted-${sha256(JSON.stringify(data)).slice(0, 16)}`;
  return Object.entries(data)
    .map(([field, text]) => `<${tag} field="${field}">\n${text.replace(TAG_LOOKALIKE, "‹")}\n</${tag}>`)
    .join("\n");
}

/** Puts one question, whose `data` is already scrubbed. Throws unless a valid answer comes in time. */
export async function consult<Kind extends JudgeRequest["kind"]>(
  judge: Judge,
  kind: Kind,
  data: Record<string, string>,
  timeoutMs: number,
  cancel?: AbortSignal,
): Promise<Answers[Kind]> {
  const question = { kind, rubric: RUBRICS[kind], text: markAsData(data), data, schema: SCHEMAS[kind], timeoutMs };
  return readAnswer(kind, await withDeadline(timeoutMs, (signal) => judge({ ...question, signal }), cancel));
}
