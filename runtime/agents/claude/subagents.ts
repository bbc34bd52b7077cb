import { basename, join } from "node:path";
import { fieldsOf, itemsOf, parseFields } from "../../json-fields.js";
import type { Subagents } from "../../judge/gate/subagents.js";
import { entriesIn, textOfFile } from "../../layers/policy-files.js";
import { entriesOf, isFile, joinTexts, transcriptOf } from "../common/transcript.js";

const SPAWN_TOOLS: readonly unknown[] = ["Agent", "Task"];

/** A workflow heads the task with a notice, and may first relay the user's request. It indents the lines of each. */
const WORKFLOW_NOTICE = "[Workflow harness";
const WORKFLOW_TASK = /^\[Workflow harness \u2014 computed task\].*\n/m;

export const subagents: Subagents = {
  support: "sub-agents' sensitive calls are judged against the task in their transcript",
  marks: ({ session_id, agent_id, agent_type }) => ({ session: session_id, id: agent_id, name: agent_type }),
  handover: ({ hook_event_name, tool_name, tool_input, tool_response }) =>
    hook_event_name === "PostToolUse" && SPAWN_TOOLS.includes(tool_name)
      ? { id: fieldsOf(tool_response).agentId, task: fieldsOf(tool_input).prompt }
      : undefined,

  async readTask(payload, id, signal) {
    const transcript = transcriptOf(payload);
    if (transcript === undefined || basename(id) !== id) return undefined;
    const stem = foldersOf(transcript)
      .map((folder) => join(folder, `agent-${id}`))
      .find((path) => isFile(`${path}.jsonl`) || isFile(`${path}.meta.json`));
    if (stem === undefined) return undefined;
    const task = await openingTask(`${stem}.jsonl`, id, signal);
    if (task !== undefined) return task;
    const callId = parseFields(textOfFile(`${stem}.meta.json`) ?? "")?.toolUseId;
    return typeof callId === "string" && callId ? spawnPrompt(transcript, callId, signal) : undefined;
  },
};

/** Where a session keeps its sub-agents' files. Each run of a workflow has a folder of its own. */
function foldersOf(transcript: string): string[] {
  const folder = join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const workflows = join(folder, "workflows");
  return [
    folder,
    ...entriesIn(workflows)
      .filter((run) => run.isDirectory())
      .map(({ name }) => join(workflows, name)),
  ];
}

/** Only the file's opening counts: a fork opens with something else, and its first user line is its parent's. */
async function openingTask(file: string, id: string, signal: AbortSignal): Promise<string | undefined> {
  let isWorkflow = false;
  for await (const { type, agentId = id, message } of entriesOf(file, signal)) {
    if (isWorkflow && type === "attachment") continue;
    if (type !== "user" || agentId !== id) return undefined;
    const { content } = fieldsOf(message);
    const text = joinTexts([content, ...itemsOf(content).map((block) => block.type === "text" && block.text)]);
    isWorkflow ||= text.startsWith(WORKFLOW_NOTICE);
    if (!isWorkflow) return text;
    const [, task] = text.split(WORKFLOW_TASK);
    if (task !== undefined) return task.replace(/^ {2}/gm, "");
  }
  return undefined;
}

async function spawnPrompt(file: string, callId: string, signal: AbortSignal): Promise<string | undefined> {
  for await (const { type, message } of entriesOf(file, signal, callId)) {
    if (type !== "assistant") continue;
    const call = itemsOf(fieldsOf(message).content).find(
      (block) => block.type === "tool_use" && block.id === callId && SPAWN_TOOLS.includes(block.name),
    );
    const { prompt } = fieldsOf(call?.input);
    if (typeof prompt === "string") return prompt;
  }
  return undefined;
}
