// Apart from the adapters, so that the hook does not load what only `status` needs.
import { dirname } from "node:path";
import type { Adapter, AgentName } from "../../agents/adapter.js";
import { obstacles as claude } from "../../agents/claude/obstacles.js";
import { obstacles as codex } from "../../agents/codex/obstacles.js";
import { obstacles as copilot } from "../../agents/copilot/obstacles.js";
import { obstacles as cursor } from "../../agents/cursor/obstacles.js";
import { obstacles as gemini } from "../../agents/gemini/obstacles.js";
import type { Scope } from "../../agents/setup.js";
import { findWorkspace } from "../../layers/workspace.js";
import { settingsPath } from "./install.js";
import type { Obstacles } from "./site.js";

const OBSTACLES: Record<AgentName, Obstacles> = { claude, codex, gemini, cursor, copilot };

/** Why the agent, started from this folder and environment, would not run the hook of this scope. */
export const obstaclesTo = async (adapter: Adapter, scope: Scope): Promise<string[]> =>
  OBSTACLES[adapter.name]({
    scope,
    file: settingsPath(adapter, scope),
    userFolder: dirname(settingsPath(adapter, "user")),
    project: findWorkspace("."),
    cwd: process.cwd(),
    env: process.env,
  });
