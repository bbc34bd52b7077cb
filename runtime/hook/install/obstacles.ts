import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Adapter } from "../../agents/adapter.js";
import type { Scope } from "../../agents/setup.js";
import { findWorkspace } from "../../layers/workspace.js";
import { deadlineMs } from "../limits.js";
import { LAUNCHER } from "./command-line.js";
import { settingsPath } from "./install.js";

/** Why the agent, started from this folder and environment, would not run the hook of this scope. */
export const obstaclesTo = async (adapter: Adapter, scope: Scope): Promise<string[]> =>
  (await adapter.setup.loadObstacles()).obstacles({
    scope,
    file: settingsPath(adapter, scope),
    userFolder: dirname(settingsPath(adapter, "user")),
    project: findWorkspace("."),
    cwd: process.cwd(),
    env: process.env,
    userHome: homedir(),
    launcher: LAUNCHER,
    timeoutMs: deadlineMs(process.env),
  });
