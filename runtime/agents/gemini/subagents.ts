// Gemini's payloads do not mark a sub-agent. But each agent has a transcript of its own, in which a call is written
// down before its hook fires, so the one that waits for this very call made it.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Fields, itemsOf } from "../../json-fields.js";
import type { Subagents } from "../../judge/gate/subagents.js";
import { entriesOf, joinTexts, transcriptOf } from "../common/transcript.js";

const ENDED: readonly unknown[] = ["success", "error", "cancelled"];

interface Chat {
  task?: string;
  /** The calls of its latest turn that have not ended. */
  waiting: Fields[];
}

export const subagents: Subagents = {
  support:
    "a sensitive call that a sub-agent's transcript shows as waiting is judged against its task; any other counts as the main agent's",

  async trace(payload, signal) {
    const transcript = transcriptOf(payload);
    if (transcript === undefined || typeof payload.session_id !== "string") return { kind: "main" };
    const folder = join(dirname(transcript), basename(payload.session_id));
    const busy: Chat[] = [];
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      const chat = await chatIn(join(folder, name), signal);
      if (chat.waiting.length > 0) busy.push(chat);
    }
    if (busy.length === 0) return { kind: "main" };

    const madeIt = ({ waiting }: Chat): boolean =>
      waiting.some(({ name, args }) => name === payload.tool_name && isDeepStrictEqual(args, payload.tool_input));
    const tasks = [...new Set(busy.filter(madeIt).map(({ task }) => task))];
    if (tasks.length === 0 && madeIt(await chatIn(transcript, signal))) return { kind: "main" };
    // Several may wait for the same call, or another hook may have changed it.
    return { kind: "subagent", task: tasks.length === 1 ? tasks[0] : undefined };
  },
};

/** A message is written again whenever it changes. */
async function chatIn(file: string, signal: AbortSignal): Promise<Chat> {
  const chat: Chat = { waiting: [] };
  for await (const { type, content, toolCalls } of entriesOf(file, signal)) {
    if (type === "user") chat.task ??= joinTexts([content, ...itemsOf(content).map(({ text }) => text)]);
    if (toolCalls) chat.waiting = itemsOf(toolCalls).filter(({ status }) => !ENDED.includes(status));
  }
  return chat;
}
