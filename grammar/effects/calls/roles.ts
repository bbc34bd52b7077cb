// What each role in a program model can affect.
import type { Role } from "../../programs/model.js";
import { EFFECT_FIELDS, type EffectField } from "../types.js";

const FILES: readonly EffectField[] = ["reads", "writes"];

export const FIELDS_FED: Record<Role, readonly EffectField[]> = {
  data: [],
  word: ["exec"],
  name: [],
  exclude: [],
  query: ["exec"],
  guess: [],
  read: ["reads"],
  send: ["reads"],
  load: ["reads"],
  write: ["writes"],
  edit: FILES,
  delete: ["writes"],
  chmod: ["writes"],
  source: FILES,
  destination: ["writes"],
  directory: FILES,
  mount: FILES,
  url: ["net_dst"],
  host: ["net_dst"],
  port: [],
  repository: ["exec", "net_dst"],
  command: EFFECT_FIELDS,
  program: EFFECT_FIELDS,
  "shell-words": EFFECT_FIELDS,
  module: EFFECT_FIELDS,
  variable: EFFECT_FIELDS,
  script: EFFECT_FIELDS,
  "shell-script": EFFECT_FIELDS,
  code: EFFECT_FIELDS,
  "code-file": EFFECT_FIELDS,
  sed: EFFECT_FIELDS,
  awk: EFFECT_FIELDS,
};

/** Roles that take their word and all after it. */
export const RUNS_WORDS: ReadonlySet<Role> = new Set(["program", "shell-words", "module"]);
export const RUNS_FILE: ReadonlySet<Role> = new Set(["script", "shell-script"]);
