import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { gitHost } from "../../runtime/host/git/index.js";
import { scratch } from "../support/cli.js";

/** A real repository on `main`, with one commit, in a home of its own. */
export function repository(committed = {}, home = scratch()) {
  const cwd = join(home, "project");
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "protocol.file.allow=always"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" });
  const write = (files) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
    }
  };
  write({
    ".gitignore": "build/\n.env\n",
    "src/app.js": "a\n",
    "src/util.js": "u\n",
    "docs/a.md": "d\n",
    ...committed,
  });
  git("init", "-qb", "main");
  git("add", "-A");
  git("commit", "-qm", "Start");
  const host = (more = {}, limits = undefined) => gitHost({ workspace: cwd, env: { ...env, ...more }, limits });
  return { home, cwd, git, write, host };
}

/** A home for all the tests of a `describe`. */
export function sharedHome() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "policyc-test-")));
  afterAll(() => rmSync(home, { recursive: true, force: true }));
  return home;
}
