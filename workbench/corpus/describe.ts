import type { PolicyEvent } from "../../runtime/engine/types.js";
import { derivedScrubber, scrubValue } from "../../runtime/scrub/index.js";

const MAX_LENGTH = 2000;

const cut = (text: string): string => (text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text);

/** A command as it is; any other event as its type and target. */
export function describeEvent(event: PolicyEvent): string {
  const { type, command, path, url, tool_name, tool_input, prompt, content, response } = event;
  if (type === "shell") return command ?? "";
  const input = tool_input === undefined ? undefined : `${tool_name} ${JSON.stringify(tool_input)}`;
  const target = path ?? url ?? input ?? prompt ?? content ?? response ?? tool_name ?? "";
  return `${event.op === "delete" ? "file_delete" : type}: ${typeof target === "string" ? target : JSON.stringify(target)}`;
}

/** Transcripts hold secrets, and reports get pasted. Scrubs first, since half a secret no longer looks like one. */
export const describeRecorded = (event: PolicyEvent): string => cut(describeEvent(scrubValue(event) as PolicyEvent));

/** A part of a command may hold a secret without the name or flag that gives it away. */
export const describePart = (part: string, event: PolicyEvent): string => cut(derivedScrubber(event)(part));
