import type { Host } from "../../grammar/host.js";
import type { Environment } from "../caller.js";

/** The hook's launcher changes or drops the first kind, and agents give the second to their hooks alone. */
const NOT_THE_CALLS =
  /^(?:NODE_(?:OPTIONS|CHANNEL_FD|UNIQUE_ID|DEBUG|DEBUG_NATIVE|V8_COVERAGE|COMPILE_CACHE|ICU_DATA)|(?:CLAUDE|GEMINI|CURSOR|COPILOT)_(?:PROJECT_DIR|PLUGIN_ROOT|ENV_FILE|CWD|SESSION_ID))$/;

/** An agent gives its shell the variables that it gives its hooks, so the caller's stand for the call's. */
export const callerVariables = (env: Environment): Pick<Host, "variable" | "variableNames"> => ({
  variable: (name) => (NOT_THE_CALLS.test(name) ? null : Object.hasOwn(env, name) ? env[name] : undefined),
  variableNames: () => Object.keys(env),
});
