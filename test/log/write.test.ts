import { appendFileSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { appendToLog, eventsOf, logFileNames } from "../../runtime/log/index.js";
import { sessionFile } from "../../runtime/log/numbering.js";
import { scratch } from "../support/cli.js";
import { commands, entry, records } from "./support.js";

const TOKEN = `ghp_${"a1B2c3".repeat(6)}`;
const logPath = (home) => join(home, "log", logFileNames(home).at(-1));

test("a line holds the call, numbered within its session, in a private file", () => {
  const home = join(scratch(), "new");
  const time = new Date("2026-03-04T05:06:07Z");
  for (const session_id of ["a", "b", "a"]) appendToLog(entry("ls", { session_id }), { home, time });
  expect(records(home).map(({ id }) => id)).toEqual(["a:0", "b:0", "a:1"]);
  const [first] = records(home);
  expect(first).toEqual({
    ...entry("ls", { session_id: "a", events: [{ type: "shell", command: "ls" }] }),
    v: 1,
    id: "a:0",
    event_index: 0,
    ts: "2026-03-04T05:06:07.000Z",
  });
  expect(eventsOf(first)).toEqual([{ type: "shell", command: "ls", cwd: "/p" }]);
  expect(logFileNames(home)).toEqual(["events-2026-03-04-000.jsonl"]);
  expect([home, join(home, "log"), logPath(home)].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o700, 0o600,
  ]);
});

test("any session id is data", () => {
  const root = scratch();
  const home = join(root, "home");
  const long = "x".repeat(5000);
  const ids = ["../../out", "/", "a\nb", "a\0b", "__proto__", "a:0", "", "\ud800", "\ud801", `${long}1`, `${long}2`];
  for (const session_id of ids) appendToLog(entry("ls", { session_id }), { home });
  expect(new Set(records(home).map(({ id }) => Buffer.from(id).toString())).size).toBe(ids.length);
  expect(records(home).map(({ event_index }) => event_index)).toEqual(ids.map(() => 0));
  expect(readdirSync(root)).toEqual(["home"]);
});

test("secrets are scrubbed from every part, before any cut", () => {
  const home = scratch();
  vi.stubEnv("PLANTED", "plain-words-here");
  const text = `${TOKEN} plain-words-here`;
  appendToLog(
    entry(text, {
      input: { content: `${" ".repeat(7990)}${TOKEN}`, [TOKEN]: text },
      findings: [{ rule: "r", evidence: text, doubt: text }],
      doubts: [{ reason: "syntax", text }],
      ...Object.fromEntries(["error", "cwd", "tool_name", "tool_use_id", "session_id"].map((key) => [key, text])),
    }),
    { home, settings: { scrub: { env: ["PLANTED"] } } },
  );
  vi.unstubAllEnvs();
  expect(readFileSync(logPath(home), "utf8")).not.toMatch(/ghp_|plain-words/);
  expect(records(home)[0].findings[0].evidence).toBe("REDACTED REDACTED");
});

test("a command stays whole, and other long input is cut and marked", () => {
  const home = scratch();
  const command = `echo ${"word ".repeat(20_000)}`;
  appendToLog(entry(command), { home });
  appendToLog(entry("", { input: { rows: Array(400).fill("text ".repeat(2000)) } }), { home });
  const [whole, cut] = records(home);
  expect([whole.events[0].command, whole.truncated, cut.truncated]).toEqual([command, undefined, true]);
  expect(JSON.stringify(cut).length).toBeLessThan(10_000);
});

test("half a line or half a ticket, left by a killed hook, costs no other call", () => {
  const home = scratch();
  appendToLog(entry("one"), { home });
  appendFileSync(logPath(home), '{"v":1,"id":"s:1","ses');
  appendFileSync(sessionFile(home, "s", "count"), "0000");
  for (const command of ["two", "three"]) appendToLog(entry(command), { home });
  expect(commands(home)).toEqual(["one", "two", "three"]);
  expect(records(home).map(({ id }) => id)).toEqual(["s:0", "s:1", "s:2"]);
});

test("files rotate by size and by day, and go after the retention, without an index being used again", () => {
  const home = scratch();
  const settings = { log: { max_file_mb: 0.0004, retention_days: 2 } };
  const on = (day, options = { settings }) =>
    appendToLog(entry(day), { home, time: new Date(`2026-01-${day}T12:00Z`), ...options });
  for (const day of ["01", "01", "01", "02", "03"]) on(day);
  expect(logFileNames(home).map((name) => name.slice(15, 21))).toEqual(["01-000", "01-001", "02-000", "03-000"]);
  writeFileSync(join(home, "log/notes.txt"), "mine");
  utimesSync(sessionFile(home, "s", "count"), new Date("2025-12-01"), new Date("2025-12-01"));
  on("04");
  expect(commands(home)).toEqual(["02", "03", "04"]);
  expect(records(home).at(-1).id).toBe("s:5");
  expect(readdirSync(join(home, "log"))).toContain("notes.txt");
  appendToLog(entry("no policy loaded"), { home, time: new Date("2026-06-01") });
  expect(commands(home)).toHaveLength(4);
});

test.each([
  ["two hooks, one call", ["a ls", "b ls"], 1],
  ["three hooks, one call", ["a ls", "b ls", "c ls"], 1],
  ["one hook, the call repeated", ["a ls", "a ls"], 2],
  ["two hooks, the call repeated", ["a ls", "b ls", "b ls", "a ls"], 2],
  ["two hooks, two calls at once", ["a ls", "a ls", "b ls", "b ls"], 2],
  ["two hooks, different calls", ["a ls", "b pwd"], 2],
])("%s", (_name, firings, count) => {
  const home = scratch();
  for (const [route, command] of firings.map((firing) => firing.split(" ")))
    appendToLog(entry(command), { home, route });
  expect(records(home).map(({ event_index }) => event_index)).toEqual([...Array(count).keys()]);
});

test.each([
  ["another agent's", { agent: "codex" }],
  ["a sub-agent's", { agent_id: "a1" }],
  ["one with another id", { tool_use_id: "t2" }],
])("the same command is logged again if it is %s", (_name, more) => {
  const home = scratch();
  appendToLog(entry("ls"), { home, route: "a" });
  appendToLog(entry("ls", more), { home, route: "b" });
  expect(commands(home)).toEqual(["ls", "ls"]);
});

test("the second hook logs a call whose first hook died after claiming it", () => {
  const [dead, home] = [scratch(), scratch({ "sessions/.keep": "" })];
  appendToLog(entry("ls"), { home: dead, route: "a" });
  const [claim] = readFileSync(sessionFile(dead, "s", "claims"), "utf8").split("\n");
  writeFileSync(sessionFile(home, "s", "claims"), `${claim}\n`);
  appendToLog(entry("ls"), { home, route: "b" });
  expect(commands(home)).toEqual(["ls"]);
});

test("a secret that a finding quotes without its flag is scrubbed too", () => {
  const home = scratch();
  const quoted = { findings: [{ rule: "r", evidence: "/p/hunter2x" }], doubts: [{ text: "hunter2x" }] };
  appendToLog(entry("tool --password hunter2x", quoted), { home });
  expect(readFileSync(logPath(home), "utf8")).not.toContain("hunter2x");
  expect(records(home)[0].findings[0].evidence).toBe("/p/REDACTED");
});

test("input that cannot be scrubbed in time is left out, and the call is still recorded", () => {
  const home = scratch();
  const guard = vi.fn((work) => work());
  guard.mockImplementationOnce(() => {
    throw new Error("too slow");
  });
  appendToLog(entry("unscrubbed", { findings: [{ rule: "r", evidence: "unscrubbed" }] }), { home, guard });
  expect(readFileSync(logPath(home), "utf8")).not.toContain("unscrubbed");
  expect(records(home)).toMatchObject([{ id: "s:0", input: null, truncated: true, findings: [{ rule: "r" }] }]);
});

const HUGE = "some words\n".repeat(1_000_000);

test.each([
  ["a write", { file_path: "/p/a", content: HUGE }, [{ type: "file_write", path: "/p/a", content: HUGE }]],
  ["a tool's input", { rows: Array(100_000).fill({ text: HUGE }), path: "/p/a" }, [{ type: "mcp", path: "/p/a" }]],
  ["a tool's output", { path: "/p/a" }, [{ type: "tool_result", response: HUGE, path: "/p/a" }]],
  [
    "a patch",
    { command: `*** Add File: /p/a\n${HUGE}` },
    Array.from({ length: 1000 }, (_, at) => ({ type: "file_write", path: `/p/a${at}`, content: HUGE })),
  ],
])("%s of many megabytes is logged with its paths, and cut content", (_name, input, events) => {
  const home = scratch();
  appendToLog(entry("", { input, events }), { home });
  const [record] = records(home);
  expect(JSON.stringify(record.input)).toContain("/p/a");
  expect(record.events.map(({ path }) => path)).toEqual(events.map(({ path }) => path));
  expect(JSON.stringify(record)).toContain("some words");
  expect([record.truncated, statSync(logPath(home)).size < 1 << 20]).toEqual([true, true]);
});

test.each([
  [TOKEN, ""],
  ["password='tulip garden gate'", ""],
  ["htpasswd -b f u tulip.garden.gate", ""],
  ["P=tulip.garden.gate", "\n".repeat(12_000).concat("mysql -p$P")],
])("no part of %s survives a cut, wherever that falls", (text, later) => {
  const home = scratch();
  // Scrubbing shortens this lead, which must not draw text in from beyond the cut.
  const lead = `# ${TOKEN.repeat(20)}\n`;
  for (let inside = 1; inside < text.length; inside += 3) {
    const content = `${lead.padEnd(8000 - inside, "\n")}${text}${later}\n# ${"some ".repeat(10_000)}`;
    appendToLog(entry("", { input: { content } }), { home });
  }
  for (const { input } of records(home)) expect(input.content).not.toMatch(/_a|tu|some/);
});

test("a command that was too long to judge stays too long, however much of it is scrubbed", () => {
  const home = scratch();
  appendToLog(entry(`echo ${`${TOKEN} `.repeat(100_000)}`), { home });
  expect(records(home)[0].events[0].command.length).toBeGreaterThan(256 * 1024);
  expect(readFileSync(logPath(home), "utf8")).not.toContain("ghp");
});
