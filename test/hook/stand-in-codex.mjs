// Answers `hooks/list` as `codex app-server` does: the user's hook is trusted, unless ~/listing.json says otherwise.
import { existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {});
const { hook, listing, error, stalls, exits } = read(`${process.env.HOME}/listing.json`);
const sourcePath = `${process.env.HOME}/.codex/hooks.json`;
const command = read(sourcePath).hooks?.PreToolUse[0].hooks[0].command;
const hooks = [{ eventName: "preToolUse", sourcePath, command, enabled: true, trustStatus: "trusted", ...hook }];

if (exits) process.exit(2);
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method } = JSON.parse(line);
  if (method === "initialize") console.log(JSON.stringify({ id, result: {} }));
  if (method !== "hooks/list" || stalls) continue;
  const result = { data: [{ hooks, warnings: [], errors: [], ...listing }] };
  console.log(JSON.stringify(error ? { id, error } : { id, result }));
}
