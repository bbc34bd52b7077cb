import type { PolicyEvent } from "../engine/types.js";
import { foldersOf } from "../hook/session.js";
import { findWorkspace } from "../layers/workspace.js";
import { UserError } from "../user-error.js";
import { AGENT_NAMES, type AgentName } from "./adapter.js";
import { callEvents } from "./call.js";
import { isObject, lookUp } from "./payload.js";
import { ADAPTERS, senderOf } from "./registry.js";

/**
 * The events that an agent's hook payload stands for, ready for a generated `match` or `evaluate`.
 * Throws for a payload that cannot be read: deny that call.
 */
export function hookEvents(agent: AgentName, payload: unknown): PolicyEvent[] {
  const adapter = lookUp(ADAPTERS, agent);
  if (adapter === undefined) throw new UserError(`the agent must be one of ${AGENT_NAMES.join(", ")}`);
  if (!isObject(payload)) throw new UserError("the payload is not an object");
  const sender = senderOf(adapter, payload);
  const envelope = sender.read(payload);
  if (envelope === undefined) return [];
  const { cwd, root, userHome } = foldersOf(sender, envelope, sender.openedIn?.(payload));
  return callEvents(sender, envelope, { cwd, home: userHome, workspace: findWorkspace(root) }, payload);
}
