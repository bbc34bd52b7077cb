import { BUILTIN_PROGRAMS } from "./builtins.js";
import { DEVELOPMENT_PROGRAMS } from "./development/index.js";
import type { ProgramModel } from "./model.js";
import { SYSTEM_PROGRAMS } from "./system/index.js";

export const PROGRAMS: readonly ProgramModel[] = [...SYSTEM_PROGRAMS, ...DEVELOPMENT_PROGRAMS, ...BUILTIN_PROGRAMS];

interface NameIndex {
  exact: Map<string, ProgramModel>;
  /** By first letter. */
  prefixed: Map<number, Prefixed[]>;
}

interface Prefixed {
  prefix: string;
  model: ProgramModel;
}

const NO_PREFIXES: Prefixed[] = [];

const indexes = new WeakMap<readonly ProgramModel[], NameIndex>();

function indexOf(models: readonly ProgramModel[]): NameIndex {
  let index = indexes.get(models);
  if (index) return index;
  index = { exact: new Map(), prefixed: new Map() };
  for (const model of models) {
    for (const name of model.names) {
      if (name.length > 1 && name.endsWith("*")) {
        const first = name.charCodeAt(0);
        index.prefixed.set(first, [{ prefix: name.slice(0, -1), model }, ...(index.prefixed.get(first) ?? [])]);
      } else index.exact.set(name, model);
    }
  }
  indexes.set(models, index);
  return index;
}

/** The model of that name among `models`; a later one wins. */
export function modelNamed(models: readonly ProgramModel[], name: string): ProgramModel | undefined {
  const { exact, prefixed } = indexOf(models);
  const model = exact.get(name);
  if (model || name === "") return model;
  for (const { prefix, model } of prefixed.get(name.charCodeAt(0)) ?? NO_PREFIXES)
    if (name.startsWith(prefix)) return model;
  return undefined;
}

const MAY_BE_RESPELLED = /[^ -@[-~]|\.exe$/;

/** A team's models come before ours. `RM` finds `rm`, as it does on a file system that ignores case. */
export function findModel(name: string, team?: readonly ProgramModel[]): ProgramModel | undefined {
  const model = (team?.length ? modelNamed(team, name) : undefined) ?? modelNamed(PROGRAMS, name);
  if (model || !MAY_BE_RESPELLED.test(name)) return model;
  const plain = name.toLowerCase();
  if (plain.endsWith(".exe")) return findModel(plain.slice(0, -".exe".length), team);
  return plain === name ? undefined : findModel(plain, team);
}

export const nameOf = (model: ProgramModel): string => model.names[0] ?? "";
