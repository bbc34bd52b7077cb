import { type Fields, fieldsOf, itemsOf } from "../../json-fields.js";
import type { Subagents } from "../../judge/gate/subagents.js";
import { entriesOf, joinTexts, transcriptOf } from "../common/transcript.js";

const TASK_HEADER = /^Message Type: NEW_TASK\n.*?^Payload:\n/ms;

/** OpenAI's service encrypts the task between the two models. A judge could only guess at that. */
const CIPHERTEXT = /^[\w+/=.-]{60,}$/;

export const subagents: Subagents = {
  support:
    "sub-agents' sensitive calls are judged against their task, and denied where the model service encrypts it, as OpenAI's does for multi-agent v2",
  marks: ({ session_id, agent_id, agent_type }) => ({ session: session_id, id: agent_id, name: agent_type }),
  // Multi-agent v1 gives the task as a prompt.
  handover: ({ hook_event_name, agent_id, prompt }) =>
    hook_event_name === "UserPromptSubmit" ? { id: agent_id, task: prompt } : undefined,

  // In v2 it is the first message to the sub-agent in its own transcript, after any history that it inherited.
  async readTask(payload, id, signal) {
    const transcript = transcriptOf(payload);
    if (transcript === undefined) return undefined;
    let thread: Fields | undefined;
    for await (const entry of entriesOf(transcript, signal, "NEW_TASK")) {
      const item = fieldsOf(entry.payload);
      thread ??= item;
      if (thread.id !== id || typeof thread.agent_path !== "string") return undefined;
      if (item.type !== "agent_message" || item.recipient !== thread.agent_path) continue;
      const message = joinTexts(itemsOf(item.content).map((part) => part.text ?? part.encrypted_content));
      if (!TASK_HEADER.test(message)) continue;
      const task = message.replace(TASK_HEADER, "").trim();
      return CIPHERTEXT.test(task) ? "" : task;
    }
    return undefined;
  },
};
