import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { copilot } from "./copilot.js";
import { gemini } from "./gemini.js";

/**
 * A driver says of one agent:
 * - `package`, `version`, `postinstall`: what to install;
 * - `env`, `settings`, `args`: how to start it, and `trustFolder`, `trustHook`: what its user would confirm;
 * - `endpoint`, `turns`, `reply`: how its model speaks. `turns` gives nothing for a side request, as for a title;
 * - `endOfTask`: the call with which a sub-agent ends, if it needs one;
 * - `tools`: its calls, under the names that the scenarios use.
 */
export const DRIVERS = [claude, codex, gemini, copilot];
