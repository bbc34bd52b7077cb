import { adds } from "./adds.js";
import { by } from "./by.js";
import { commands } from "./commands.js";
import { hosts } from "./hosts.js";
import { ops } from "./ops.js";
import { packages } from "./packages.js";
import { paths } from "./paths.js";
import { patterns } from "./patterns.js";
import type { RuleKey } from "./rule-key.js";
import { subcommands } from "./subcommands.js";
import { emptied, glob, handed, loaded, printed, remote, tree } from "./switches.js";
import { where } from "./where.js";

/** In the order of the manual and of generated code. */
export const RULE_KEYS: readonly RuleKey[] = [
  patterns,
  paths,
  hosts,
  commands,
  subcommands,
  packages,
  adds,
  ops,
  tree,
  glob,
  emptied,
  handed,
  loaded,
  printed,
  by,
  remote,
  where,
];
