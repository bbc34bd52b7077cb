import type { RunnerName } from "../programs/model.js";
import { gitAlias } from "./git-alias.js";
import { just } from "./just/index.js";
import { make } from "./make/index.js";
import { nodeRun, packageManager } from "./packages/managers.js";
import { concurrently, lerna, runAll, turbo } from "./packages/tools.js";
import type { Runner } from "./runner.js";

export const RUNNERS: Readonly<Record<RunnerName, Runner>> = {
  npm: packageManager,
  node: nodeRun,
  "npm-run-all": runAll,
  concurrently,
  turbo,
  lerna,
  make,
  just,
  git: gitAlias,
};
