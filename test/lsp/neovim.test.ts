import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, ROOT, run, scratch } from "../support/cli.js";

const FILE = ".policyc/a.yaml";

test("Neovim, set up as the manual says, gets a diagnostic, applies a fix and completes a key", async ({ skip }) => {
  const probe = ["--clean", "--headless", "-i", "NONE", "+if has('nvim-0.11') | quit | else | cquit | endif"];
  skip(spawnSync("nvim", probe, { env: { PATH: process.env.PATH, HOME: scratch() } }).status !== 0, "needs nvim 0.11");
  const [, setUp] = /```lua\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/editors.md"), "utf8"));
  const home = scratch({ ".config/nvim/init.lua": setUp });
  symlinkSync(CLI, join(home, "policyc"));
  const cwd = scratch({ ".git/HEAD": "", [FILE]: "rules:\r\n" });

  const args = ["--headless", "-n", FILE, "-S", join(ROOT, "test/lsp/neovim.lua")];
  const { status, stdout, stderr } = await run("nvim", args, {
    cwd,
    home,
    env: { PATH: home + delimiter + process.env.PATH },
  });
  expect({ status, stdout }, stderr).toEqual({ status: 0, stdout: "backspace-in-pattern" });
  expect(readFileSync(join(cwd, FILE), "utf8").split("\r\n")).toEqual([
    "rules:",
    String.raw`  - { id: root, title: "🙂", patterns: ['\bsudo'] }`,
    "allowlists: []",
    "",
  ]);
}, 60_000);
