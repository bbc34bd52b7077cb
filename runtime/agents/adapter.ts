import type { Decision, PolicyEvent } from "../engine/types.js";
import type { Phase } from "../log/record.js";
import type { Setup } from "./setup.js";

export const AGENT_NAMES = ["claude", "codex", "gemini", "cursor", "copilot"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export type Payload = Record<string, unknown>;

/** Turns one tool's input into events. Throws when the input lacks what the tool acts on. */
export type ToolReader = (input: unknown, cwd: string | undefined) => PolicyEvent[];

/** What a payload says, in the same words for every agent. */
export interface Envelope {
  phase: Phase;
  sessionId?: string;
  toolName?: string;
  toolUseId?: string;
  input: unknown;
  /** After a call: what the tool gave back. */
  output?: unknown;
  cwd?: string;
  /** The folders that the session was opened on. */
  roots?: string[];
  /** Set for a sub-agent's call. */
  agentId?: string;
}

export interface McpName {
  server?: string;
  tool: string;
}

/** What the hook has to say of a call that has not yet run. */
export interface Answer {
  decision: Decision;
  /** Empty for `allow`. */
  reason: string;
  /** A fault that left the verdict standing, for the user to see. */
  notice?: string;
}

export interface Adapter {
  name: AgentName;
  title: string;
  /** Nothing for a hook event that is neither a tool call nor a prompt. */
  read(payload: Payload): Envelope | undefined;
  tools: Record<string, ToolReader>;
  /** Each way in which the name can be read as an MCP tool's, likeliest first. */
  mcpNames(toolName: string, payload: Payload): McpName[];
  canAsk(payload: Payload): boolean;
  /** For an agent that would wait for ever on an `ask`: whether a person is surely there to answer. */
  isAttended?(): Promise<boolean>;
  /** Nothing means no output. Without a payload, the reply must suit every form of the agent. */
  reply(answer: Answer, payload?: Payload): object | undefined;
  /** The reply to a prompt or a finished call, if it must have one. */
  acknowledge?(phase: Phase | undefined): object;
  /** The variable in which the agent gives its hooks the session's folder. */
  projectVariable?: string;
  /** It starts its hooks in the session's folder, wherever the call runs. */
  startsHooksInRoot?: true;
  /** The session's folder by the agent's own records, for a caller that the agent may not have started. */
  openedIn?(payload: Payload): string | undefined;
  /** It can type into a running command, and no hook sees that. */
  typesUnseen?: true;
  /** It is an editor, whose window may have no folder open. */
  mayHaveNoFolder?: true;
  setup: Setup;
}
