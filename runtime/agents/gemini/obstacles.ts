import { dirname, isAbsolute, join } from "node:path";
import { fieldsOf } from "../../json-fields.js";
import { settingIn } from "../common/setting.js";
import { covers, type Obstacles, type Site, startedInSubfolder, untrustedFolder } from "../common/site.js";
import { settingsFiles } from "./setup.js";

const DISTRUSTING = { GEMINI_RESTRICTED_MODE: "true", GEMINI_CLI_TRUST_WORKSPACE: "false" };

export const obstacles: Obstacles = (site) => {
  const variable = Object.entries(DISTRUSTING).find(([name, value]) => site.env[name] === value);
  if (variable) return [`${variable.join("=")} is set in the environment, which turns the hook off. Unset it.`];
  // Where nothing is decided, Gemini asks before its first call, or refuses to start.
  const trusted = isTrusted(site) ?? site.scope === "user";
  return [...startedInSubfolder("Gemini CLI", site), ...(trusted ? [] : [untrustedFolder("Gemini CLI", site.cwd)])];
};

function isTrusted({ env, userFolder, cwd }: Site): boolean | undefined {
  // A project cannot vouch for itself.
  const checksTrust = settingsFiles(userFolder)
    .filter((file) => isAbsolute(file))
    .map((file) => settingIn(file, ["security", "folderTrust", "enabled"]))
    .find((value) => value !== undefined);
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "true" || checksTrust === false) return true;
  const file = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(userFolder, "trustedFolders.json");
  const [nearest] = Object.entries(fieldsOf(settingIn(file, [])))
    .filter(([folder, level]) => covers(level === "TRUST_PARENT" ? dirname(folder) : folder, cwd))
    .sort(([one], [other]) => other.length - one.length);
  return nearest && (nearest[1] === "TRUST_FOLDER" || nearest[1] === "TRUST_PARENT");
}
