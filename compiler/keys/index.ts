import { by } from "./by.js";
import { commands } from "./commands.js";
import { hosts } from "./hosts.js";
import { ops } from "./ops.js";
import { paths } from "./paths.js";
import { patterns } from "./patterns.js";
import type { RuleKey } from "./rule-key.js";
import { loaded, remote, tree } from "./switches.js";

/** In the order of the manual and of generated code. */
export const RULE_KEYS: readonly RuleKey[] = [patterns, paths, hosts, commands, ops, tree, loaded, by, remote];
