import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendToLog, eventsOf } from "../../runtime/log/index.js";
import { ROOT, scratch } from "../support/cli.js";
import { entry, records } from "./support.js";

const STORED = join(ROOT, "test/stored/log-1");

test("a log of format 1 still reads", () => {
  const stored = records(STORED, { onSkip: (line) => expect.fail(JSON.stringify(line)) });
  expect(stored.map(({ id, agent, phase, tool_name, decision }) => [id, agent, phase, tool_name, decision])).toEqual([
    ["s1:0", "claude", "pre", "Bash", "allow"],
    ["s1:1", "claude", "pre", "Write", "ask"],
    ["s2:0", "codex", "prompt", "", "allow"],
    ["unknown:0", "gemini", "pre", "", "block"],
  ]);
  expect(eventsOf(stored[1])).toMatchObject([
    { type: "file_write", path: "/home/dev/.bashrc", cwd: "/p", home: "/home/dev", workspace: "/p" },
  ]);
});

test("its sessions go on with their next index", () => {
  const home = scratch();
  cpSync(STORED, home, { recursive: true });
  expect(appendToLog(entry("ls", { session_id: "s1" }), { home }).id).toBe("s1:2");
});
