import { joinRecordings, toRecording } from "../../grammar/effects/recording.js";
import { POLICY_FORMAT } from "../engine/compiled.js";
import { createEvaluator } from "../engine/index.js";
import { describeScripts } from "../judge/scripts.js";
import { clip, clipMiddle, collapse } from "../judge/text.js";
import { type ScrubOptions, scrub, scrubValue } from "../scrub/index.js";
import { eventsOfCall, type StoredCall } from "./store/calls.js";

/** With the tags around it, this stays within 3,000 characters. */
const MAX_CALL = 2900;
const MAX_TOOL_NAME = 200;
const MAX_SCRIPT_TEXT = 12_000;
const MAX_TASK = 1000;

/** Leaves out the decision: a judge that is told that a call was allowed takes it as approved. */
export function describeCall(call: StoredCall, options: ScrubOptions): string {
  // The log is scrubbed, but perhaps under older settings, or where a named variable was not set.
  const tool = clip(collapse(scrub(call.tool_name, options)), MAX_TOOL_NAME);
  const input: unknown = JSON.parse(call.input);
  const head = clipMiddle(`tool: ${tool}\ninput: ${JSON.stringify(scrubValue(input, options))}`, MAX_CALL);
  return [head, ...scriptsOf(call, input, options)].join("\n");
}

/** From the log, since the files may have changed. Analysing the call again tells which of their lines it reached. */
function scriptsOf(call: StoredCall, input: unknown, options: ScrubOptions): string[] {
  const events = eventsOfCall(call).filter(({ files }) => files);
  if (events.length === 0) return [];
  const texts = Object.entries<string>(Object.assign({}, ...events.map(({ files }) => files)));
  const committed = new Set(events.flatMap((event) => event.committed ?? []));
  const scripts = texts.map(
    ([path, text]) => ({ path, text, counts: committed.has(path) ? "found" : "typed" }) as const,
  );
  const evaluate = createEvaluator({ format: POLICY_FORMAT, rules: [], models: [] });
  const { effects, doubts } = joinRecordings(events.map((event) => toRecording(evaluate(event))));
  return describeScripts({ scripts, effects, doubts }, input, options, MAX_SCRIPT_TEXT);
}

export const describeTask = (prompts: readonly string[], options: ScrubOptions): string =>
  prompts.map((prompt) => clip(scrub(prompt, options), MAX_TASK / prompts.length)).join("\n\nLater: ");
