import { dirname, resolve } from "node:path";
import type { Adapter } from "../../agents/adapter.js";
import { settingIn } from "../../agents/common/setting.js";
import { findWorkspace } from "../../layers/workspace.js";
import { settingsPath } from "./install.js";

/** The settings that turn this agent's hooks off. Of each switch's files, the first that sets it decides. */
export function activeOffSwitches(adapter: Adapter): string[] {
  const [project, userFolder] = [findWorkspace("."), dirname(settingsPath(adapter, "user"))];
  return adapter.setup.offSwitches.flatMap(({ files, key, off }) => {
    for (const file of files(userFolder).map((name) => resolve(project, name))) {
      const value = settingIn(file, key);
      if (value === off || (Array.isArray(value) && value.includes(off))) {
        return [`${key.join(".")} is ${JSON.stringify(value)} in ${file}, which turns the hook off.`];
      }
      if (typeof value === "boolean") break;
    }
    return [];
  });
}
