// For `npm install -g git+URL`, npm clones the source and runs `npm install` there, to get the build tools. That inner
// install inherits `-g`. So it gets no tools, and puts a link to the clone, which is about to be deleted, where the
// package is to be unpacked. Both are put right here.
//
// The inner install also deletes whatever was unpacked there so far. package.json has a bundled dependency for that
// reason alone: npm unpacks such a package before its dependencies, not beside them.
import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { _PACOTE_NO_PREPARE_: isInnerInstall, npm_config_global_prefix: prefix, npm_execpath: npm } = process.env;

export function mendGlobalGitInstall() {
  if (!isInnerInstall || !prefix) return;
  const place = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/policyc");
  if (!existsSync(place) || !lstatSync(place).isSymbolicLink() || realpathSync(place) !== realpathSync(".")) return;
  unlinkSync(place);
  mkdirSync(place);
  const local = ["--global=false", "--location=project", `--prefix=${process.cwd()}`];
  const args = [npm, "ci", ...local, "--include=dev", "--include=optional", "--ignore-scripts"];
  if (spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] }).status !== 0) process.exit(1);
}
