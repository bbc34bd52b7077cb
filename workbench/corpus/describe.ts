import type { PolicyEvent } from "../../runtime/engine/types.js";
import { clip } from "../../runtime/judge/text.js";
import { derivedScrubber, scrubValue } from "../../runtime/scrub/index.js";

const MAX_LENGTH = 2000;

/** A command as it is; any other event as its type and target. */
export function describeEvent(event: PolicyEvent): string {
  const { type, command, path, url, tool_name, tool_input, prompt, content, response } = event;
  if (type === "shell") return command ?? "";
  const input = tool_input === undefined ? undefined : `${tool_name} ${JSON.stringify(tool_input)}`;
  const target = path ?? url ?? input ?? prompt ?? content ?? response ?? tool_name ?? "";
  return `${event.op === "delete" ? "file_delete" : type}: ${typeof target === "string" ? target : JSON.stringify(target)}`;
}

/** Transcripts hold secrets, and reports get pasted. Scrubs first, since half a secret no longer looks like one. */
export const describeRecorded = (event: PolicyEvent): string =>
  clip(describeEvent(scrubValue(event) as PolicyEvent), MAX_LENGTH);

/** A part of a command may hold a secret without the name or flag that gives it away. */
export const describePart = (part: string, event: PolicyEvent): string =>
  clip(derivedScrubber(event)(part), MAX_LENGTH);
