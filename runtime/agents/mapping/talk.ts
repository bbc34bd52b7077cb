// Tools that touch no file and no host.
import type { ToolReader } from "../adapter.js";
import { textsAt } from "../payload.js";

/** For a tool that lists names, keeps notes or talks to the user. Its input is no target, so nothing is guessed. */
export const inert: ToolReader = () => [{ type: "tool" }];

export const spawnAgent: ToolReader = (input) => [
  { type: "subagent_spawn", prompt: textsAt(input, ["prompt", "message", "task"]).join("\n") },
];
