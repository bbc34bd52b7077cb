import { ADAPTERS } from "../../../runtime/agents/registry.js";
import type { LineFormat } from "../format.js";

/** One for each agent that can read its own transcripts. */
export const transcripts = Object.values(ADAPTERS).flatMap((adapter): LineFormat[] => {
  const { transcript } = adapter;
  if (transcript === undefined) return [];
  const read: LineFormat["read"] = (line, session) =>
    transcript.read(line, session).map((use) => ({ adapter, ...use }));
  return [{ isTranscript: true, recognises: transcript.recognises, read }];
});
