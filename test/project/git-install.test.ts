import { cpSync, lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratch } from "../support/cli.js";

test.each([
  ["npm's inner install gets the tools, and its link is taken back", { _PACOTE_NO_PREPARE_: "git+file:///a" }, true],
  ["a link that the user asked for stays", {}, false],
])("in a global install, %s", async (_, variables, isMended) => {
  const clone = scratch({ "npm.js": "console.error(process.argv.slice(2).join(' '))" });
  cpSync(join(ROOT, "scripts"), join(clone, "scripts"), { recursive: true });
  const prefix = scratch();
  const place = join(prefix, "lib/node_modules/policyc");
  mkdirSync(join(place, ".."), { recursive: true });
  symlinkSync(clone, place);
  const env = { ...variables, npm_config_global_prefix: prefix, npm_execpath: join(clone, "npm.js") };
  const { stderr } = await run(process.execPath, ["scripts/build.mjs"], { cwd: clone, env });
  expect([/^ci --global=false .*--include=dev/.test(stderr), lstatSync(place).isDirectory()]).toEqual([
    isMended,
    isMended,
  ]);
});
