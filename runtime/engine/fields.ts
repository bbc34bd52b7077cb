import { EFFECT_FIELDS, type EffectField } from "../../grammar/effects/types.js";
import { EVENT_TYPES, type EventType } from "./types.js";

const TOOLS = ["tool", "mcp"] as const;
const TEXTS = ["prompt", "tool_result", "memory", "skill_manifest", "subagent_spawn", "text"] as const;

/** The event types that have each field. */
const FIELDS: Readonly<Record<string, readonly EventType[]>> = {
  exec: ["shell", ...TOOLS],
  reads: ["shell", "file_read", "network", ...TOOLS],
  writes: ["shell", "file_write", ...TOOLS],
  net_dst: ["shell", "network", ...TOOLS],

  command: ["shell"],
  path: ["file_read", "file_write"],
  url: ["network"],
  combined_text: [...TEXTS, "file_read", "file_write", "network", ...TOOLS],
  prompt: TEXTS,
  response: [...TEXTS, "network", ...TOOLS],
  content: [...TEXTS, "file_read", "file_write", "shell", ...TOOLS],
  stdout: ["shell", "tool_result"],
  stderr: ["shell", "tool_result"],
  tool_name: EVENT_TYPES,
  mcp_server: ["mcp"],
  mcp_tool: ["mcp"],
  mcp_args: ["mcp"],
  outbound_payload: ["network", "mcp"],
  has_invisible_controls: TEXTS,
  truncated: TEXTS,
  control_label: ["ui_action"],
  ax_role: ["ui_action"],
  app_name: ["ui_action"],
  typed_text: ["ui_action"],
};

export const FIELD_NAMES: readonly string[] = Object.keys(FIELDS);

/** What a rule without `fields` looks at. */
export const DEFAULT_FIELD: Readonly<Record<EventType, string>> = {
  shell: "command",
  file_read: "path",
  file_write: "path",
  network: "url",
  tool: "tool_name",
  mcp: "tool_name",
  prompt: "combined_text",
  tool_result: "combined_text",
  memory: "combined_text",
  skill_manifest: "combined_text",
  subagent_spawn: "combined_text",
  text: "combined_text",
  ui_action: "control_label",
};

/** Besides its own rules, an event runs those written for these types. One with an `mcp_server` also runs `mcp` rules. */
export const ALSO_RUNS: Readonly<Partial<Record<EventType, readonly EventType[]>>> = {
  memory: ["tool_result"],
  subagent_spawn: ["tool_result"],
  text: ["prompt", "tool_result"],
};

export const eventTypesOf = (field: string): readonly EventType[] =>
  (Object.hasOwn(FIELDS, field) && FIELDS[field]) || [];

export const isEffectField = (name: string): name is EffectField => (EFFECT_FIELDS as readonly string[]).includes(name);
