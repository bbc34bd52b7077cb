import { expect } from "vitest";
import { run, scratch, writeFiles } from "../support/cli.js";

export const jsonLines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

export async function git(cwd, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const { status, stdout, stderr } = await run("git", [...identity, ...args], { cwd });
  expect(status, stderr).toBe(0);
  return stdout.trim();
}

export async function commit(cwd, files = {}) {
  writeFiles(cwd, files);
  await git(cwd, "add", "--all");
  await git(cwd, "commit", "--allow-empty", "--message", "Change the rules");
  return git(cwd, "rev-parse", "HEAD");
}

/** A scratch repository whose branch `main` has these files. */
export async function repository(files) {
  const cwd = scratch();
  await git(cwd, "init", "--initial-branch", "main");
  await commit(cwd, files);
  return cwd;
}

/** Its command starts on line 9. */
export const forcePush = ({ action = "block", flags = "[[--force, -f]]" } = {}) => `version: "1.0"
defaults: false
rules:
  - id: force-push
    title: Rewrites a remote branch
    action: ${action}
    fields: [exec]
    commands:
      - program: git
        args: [push]
        flags: ${flags}
    examples:
      match: ["git push --force origin"]
      pass: ["git push origin"]
`;
