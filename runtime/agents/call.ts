import type { Caller } from "../caller.js";
import type { PolicyEvent } from "../engine/types.js";
import { textsIn } from "../json-fields.js";
import { UserError } from "../user-error.js";
import type { Adapter, Envelope, Payload } from "./adapter.js";
import { toolEvents } from "./mapping/index.js";
import { textsAt } from "./payload.js";

/** What the rules judge of a hook's payload: the call before it runs, its output afterwards, or a prompt. */
export function callEvents(
  adapter: Adapter,
  envelope: Envelope,
  place: Pick<PolicyEvent, "cwd" | "home" | "workspace">,
  payload: Payload,
  caller: Caller,
): PolicyEvent[] {
  const { phase, toolName, input, output } = envelope;
  const common = { agent: adapter.name, ...place };
  if (phase === "prompt") return [{ type: "prompt", prompt: textsAt(input, ["prompt"]).join("\n"), ...common }];
  if (toolName === undefined) throw new UserError("it names no tool");
  if (phase === "pre") return toolEvents(adapter, { toolName, input, payload, ...place }, caller);
  // Rules are written for text as it reads, not as JSON escapes it.
  return [
    { type: "tool_result", tool_name: toolName, response: textsIn(output).filter(Boolean).join("\n"), ...common },
  ];
}
