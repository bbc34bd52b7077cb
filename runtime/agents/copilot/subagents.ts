import type { Fields } from "../../json-fields.js";
import type { Marks, Subagents } from "../../judge/gate/subagents.js";

/** Copilot also sends its calls under Claude's keys. */
const marks = (payload: Fields): Marks => ({
  session: payload.sessionId ?? payload.session_id,
  id: payload.agentId ?? payload.agent_id,
  name: payload.agentType ?? payload.agent_type,
});

export const subagents: Subagents = {
  support: "sub-agents' sensitive calls are judged against their first prompt; older releases do not mark sub-agents",
  marks,
  // Only `userPromptSubmitted` has a prompt at the top of its payload.
  handover: (payload) => ({ id: marks(payload).id, task: payload.prompt }),
};
