import { callEvents } from "../agents/call.js";
import { isObject, lookUp } from "../agents/payload.js";
import { ADAPTERS, AGENT_NAMES, type AgentName, senderOf } from "../agents/registry.js";
import type { PolicyEvent } from "../engine/types.js";
import { findWorkspace } from "../layers/workspace.js";
import { thisProcess } from "../this-process.js";
import { UserError } from "../user-error.js";
import { foldersOf } from "./session.js";

/**
 * The events that an agent's hook payload stands for, ready for a generated `match` or `evaluate`.
 * Throws for a payload that cannot be read: deny that call.
 */
export function hookEvents(agent: AgentName, payload: unknown): PolicyEvent[] {
  const adapter = lookUp(ADAPTERS, agent);
  if (adapter === undefined) throw new UserError(`the agent must be one of ${AGENT_NAMES.join(", ")}`);
  if (!isObject(payload)) throw new UserError("the payload is not an object");
  const sender = senderOf(adapter, payload);
  const caller = thisProcess();
  const envelope = sender.read(payload, caller);
  if (envelope === undefined) return [];
  const { cwd, root } = foldersOf(sender, envelope, caller, sender.openedIn?.(payload));
  return callEvents(sender, envelope, { cwd, home: caller.userHome, workspace: findWorkspace(root) }, payload, caller);
}
