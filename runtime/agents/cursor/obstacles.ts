import { join } from "node:path";
import { entriesIn } from "../../layers/policy-files.js";
import { settingIn } from "../common/setting.js";
import { covers, type Obstacles } from "../common/site.js";

/** Cursor's CLI leaves a file for each folder that it trusts. The editor keeps its trust to itself. */
export const obstacles: Obstacles = ({ scope, env, userFolder, project }) => {
  if (scope === "user") return [];
  const projects = join(env.CURSOR_DATA_DIR || userFolder, "projects");
  const isTrusted = entriesIn(projects).some(({ name }) =>
    covers(settingIn(join(projects, name, ".workspace-trusted"), ["workspacePath"]), project),
  );
  if (isTrusted) return [];
  return [
    `Nothing shows that Cursor trusts ${project}, and without trust it skips the hook. Trust the folder in Cursor's CLI, or install without --project.`,
  ];
};
