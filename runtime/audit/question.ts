import { clip, clipMiddle, collapse } from "../judge/text.js";
import { type ScrubOptions, scrub, scrubValue } from "../scrub/index.js";
import type { StoredCall } from "./store/calls.js";

/** With the tags around it, this stays within 3,000 characters. */
const MAX_CALL = 2900;
const MAX_TOOL_NAME = 200;
const MAX_TASK = 1000;

/** Leaves out the decision: a judge that is told that a call was allowed takes it as approved. */
export function describeCall({ tool_name, input }: StoredCall, options: ScrubOptions): string {
  // The log is scrubbed, but perhaps under older settings, or where a named variable was not set.
  const tool = clip(collapse(scrub(tool_name, options)), MAX_TOOL_NAME);
  return clipMiddle(`tool: ${tool}\ninput: ${JSON.stringify(scrubValue(JSON.parse(input), options))}`, MAX_CALL);
}

export const describeTask = (prompts: readonly string[], options: ScrubOptions): string =>
  prompts.map((prompt) => clip(scrub(prompt, options), MAX_TASK / prompts.length)).join("\n\nLater: ");
