import { EFFECT_FIELDS } from "../../grammar/effects/types.js";
import type { KeyName } from "../../runtime/engine/keys/index.js";
import { flag } from "../json-schema.js";
import { narrowed } from "./gaps.js";
import type { RuleKey } from "./rule-key.js";

/** A key that is true or false. */
const switchKey = (name: KeyName, fields: readonly string[], description: string): RuleKey => ({
  name,
  schema: flag(description),
  fields,
  compile: (block) => block.get(name)?.value as boolean | undefined,
  gaps: (mine, theirs) => narrowed(name, mine[name] !== undefined && mine[name] !== theirs[name]),
});

export const tree = switchKey(
  "tree",
  ["reads", "writes"],
  "True keeps only reads and writes of all beneath a path, as by `rm -r`; false leaves those out.",
);

export const loaded = switchKey(
  "loaded",
  ["reads"],
  "False leaves out a file that a program keeps to itself, as `ssh -i` does; true keeps only those.",
);

export const remote = switchKey(
  "remote",
  EFFECT_FIELDS,
  "False leaves out what happens on another machine or in a container; true keeps only that.",
);

export const glob = switchKey(
  "glob",
  ["reads", "writes"],
  "True keeps only what a wildcard or a search picks, as in `rm *.jpg`; false leaves that out.",
);

export const emptied = switchKey(
  "emptied",
  ["reads", "writes"],
  'False leaves out a guess that takes a leading variable to be empty: `/build` for `"$DIR/build"`.',
);

export const handed = switchKey(
  "handed",
  ["reads", "writes"],
  "False leaves out a path that is only guessed, as an argument of one of the project's script files.",
);

export const printed = switchKey(
  "printed",
  ["exec"],
  "True keeps only calls whose output reaches the agent, at once or through `echo`, `jq` and their kin.",
);
