// Apart from the adapters, so that the hook does not load what only `status` needs.
import { dirname } from "node:path";
import { findWorkspace } from "../../layers/workspace.js";
import type { Adapter, AgentName } from "../adapter.js";
import { obstacles as claude } from "../adapters/claude/obstacles.js";
import { obstacles as codex } from "../adapters/codex/obstacles.js";
import { obstacles as copilot } from "../adapters/copilot/obstacles.js";
import { obstacles as cursor } from "../adapters/cursor/obstacles.js";
import { obstacles as gemini } from "../adapters/gemini/obstacles.js";
import type { Scope } from "../setup.js";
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
