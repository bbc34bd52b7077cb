import { rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Adapter } from "../../agents/adapter.js";
import type { Scope } from "../../agents/setup.js";
import { findWorkspace } from "../../layers/workspace.js";
import { UserError } from "../../user-error.js";
import { entriesFor } from "./command-line.js";
import { valueAt, withEntries, withoutEntries } from "./entries.js";
import { hasComment } from "./json-edit.js";
import { readSettings, writeSettings } from "./settings-file.js";

export interface Change {
  file: string;
  changed: boolean;
}

export const settingsPath = ({ setup, configFolder }: Adapter, scope: Scope): string =>
  scope === "user"
    ? resolve(configFolder(process.env, homedir()), setup.userFile)
    : join(findWorkspace("."), setup.projectFile);

export function install(adapter: Adapter, scope: Scope): Change {
  if (process.platform === "win32") throw new UserError("the hook needs a POSIX shell: on Windows, install it in WSL.");
  const file = readSettings(settingsPath(adapter, scope));
  const text = withEntries(file, adapter.setup, entriesFor(adapter, scope));
  if (text !== file.text) writeSettings(file, text);
  return { file: file.path, changed: text !== file.text };
}

export function uninstall(adapter: Adapter, scope: Scope): Change {
  const file = readSettings(settingsPath(adapter, scope));
  const text = withoutEntries(file.text, adapter.setup);
  if (text === file.text) return { file: file.path, changed: false };
  const isSpent = isDeepStrictEqual(valueAt(text, []), { ...adapter.setup.required, hooks: {} }) && !hasComment(text);
  if (isSpent && basename(file.path) === "policyc.json") rmSync(file.path);
  else writeSettings(file, text);
  return { file: file.path, changed: true };
}

/** A whole settings file that holds nothing but the hook. */
export function managedSettings(adapter: Adapter, scope: Scope): object {
  const entries = Object.entries(entriesFor(adapter, scope === "user" ? "managed" : scope));
  return { ...adapter.setup.required, hooks: Object.fromEntries(entries.map(([event, entry]) => [event, [entry]])) };
}
