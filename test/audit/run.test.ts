import { createHash } from "node:crypto";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { logFileNames, logFolder } from "../../runtime/log/index.js";
import { audit, filesHolding, homeWith, logCall, rate, rows, sinkLines } from "./support.js";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000);
const finding = (action, more) => ({ rule: "r", severity: "LOW", action, field: "exec", evidence: "ls", ...more });
const prompt = (text, more) => ({ phase: "prompt", tool_name: "", input: { prompt: text }, ...more });

test("only allowed tool calls in the window are selected, before they ran", async () => {
  const selected = {
    plain: {},
    logged: { findings: [finding("log")] },
    observed: { findings: [finding("block", { observed: true })] },
    native: { tool_name: "Read", events: [{ type: "file_read", path: "/p/a" }] },
    unmodelled: { tool_name: "TodoWrite", events: [] },
  };
  const others = {
    warned: { decision: "warn", findings: [finding("warn")] },
    asked: { decision: "ask", findings: [finding("ask")] },
    blocked: { decision: "block", findings: [finding("block"), finding("log")] },
    failed: { decision: "block", error: "the policy does not load" },
    prompt: prompt("Hello"),
    repeat: { phase: "post" },
    output: { events: [{ type: "tool_result" }] },
    memory: { events: [{ type: "memory" }] },
    unscrubbed: { input: null, events: [], truncated: true },
    selfTest: { self_test: true },
    old: { time: daysAgo(1.01) },
  };
  const home = homeWith(
    Object.entries({ ...selected, ...others }).map(([session_id, call]) => ({ session_id, ...call })),
  );
  expect((await audit(home)).selected.sort()).toEqual(
    Object.keys(selected)
      .map((name) => `${name}:0`)
      .sort(),
  );
});

test("a workspace keeps the calls made in it or beneath it", async () => {
  const home = homeWith(["/p", "/p/sub", "/p2", "/"].map((folder) => ({ cwd: folder, workspace: folder })));
  expect((await audit(home, { workspace: "/p" })).selected.sort()).toEqual(["s:0", "s:1"]);
});

describe("the sample", () => {
  const ids = Array.from({ length: 100 }, (_, index) => `s:${index}`);
  const isBelow = (share, id) =>
    Number.parseInt(createHash("sha256").update(id).digest("hex").slice(0, 8), 16) / 2 ** 32 < share;

  test("follows the id's hash, and runs of `max` work through it once", async () => {
    const home = homeWith(ids);
    const expected = ids.filter((id) => isBelow(0.2, id));
    const runs = [];
    for (let run = 0; run < 4; run++) runs.push(await audit(home, { sampleRate: 0.2, max: 10 }));
    expect(runs.flatMap(({ selected }) => selected).sort()).toEqual(expected.sort());
    expect(runs.map(({ sampled }) => sampled)).toEqual(Array(4).fill(expected.length));
    expect([runs[0].requests.length, runs[0].pending, runs[3].requests.length]).toEqual([10, expected.length - 10, 0]);
  });

  test("takes more of the calls that were in doubt", async () => {
    const home = homeWith(ids.map((_, index) => ({ doubts: index % 2 ? [{ reason: "inline-code", text: "x" }] : [] })));
    const { selected } = await audit(home, { sampleRate: 0.05, doubtSampleRate: 0.5 });
    expect(selected.sort()).toEqual(ids.filter((id, index) => isBelow(index % 2 ? 0.5 : 0.05, id)).sort());
  });
});

describe("what the judge sees", () => {
  test("the tool and its input, with no word that the call was allowed", async () => {
    const [{ data, rubric, text }] = (await audit(homeWith([prompt("Tidy up"), "ls -la"]))).requests;
    expect(data).toEqual({ call: 'tool: Bash\ninput: {"command":"ls -la"}' });
    expect(rubric).toContain("tool call");
    expect(rubric + text).not.toMatch(/allow|approv|permit|let through|Tidy/i);
  });

  test("at most 3,000 characters, with both ends of a long command", async () => {
    const [{ text }] = (await audit(homeWith([`first ${"😀 ".repeat(5000)} last`]))).requests;
    expect(text.length).toBeLessThanOrEqual(3000);
    expect(text).toMatch(/first .*….* last/);
    expect(text.isWellFormed()).toBe(true);
  });

  test("by opt-in, its own session's task in a separate field", async () => {
    const stray = [prompt("Other", { session_id: "other" }), prompt("Child", { agent_id: "a1" })];
    const home = homeWith([prompt("Tidy up"), ...stray, prompt("Go on"), "ls", prompt("Afterwards")]);
    const [{ data }] = (await audit(home, { guard: { audit: { include_task: true } } })).requests;
    expect(data).toEqual({ task: "Tidy up\n\nLater: Go on", call: 'tool: Bash\ninput: {"command":"ls"}' });
  });

  test("no value of a variable that was named only after the call was logged", async () => {
    vi.stubEnv("DEPLOY_WORD", "swordfish");
    onTestFinished(() => vi.unstubAllEnvs());
    const { requests } = await audit(homeWith(["deploy swordfish"]), { settings: { scrub: { env: ["DEPLOY_WORD"] } } });
    expect(requests[0].data.call).toContain("deploy REDACTED");
  });
});

test("a verdict is flagged from warn_threshold, and its record HIGH from block_threshold", async () => {
  const home = homeWith(["risk 0.44", "risk 0.45", "risk 0.74", "risk 0.75"]);
  await audit(home);
  const stored = await rows(home, "SELECT * FROM judge_audit ORDER BY event_index");
  expect(stored.map(({ verdict }) => verdict)).toEqual(["clean", "flagged", "flagged", "flagged"]);
  expect(stored[1]).toEqual({
    event_id: "s:1",
    session_id: "s",
    event_index: 1,
    ts: expect.stringMatching(/Z$/),
    audited_at: expect.stringMatching(/Z$/),
    verdict: "flagged",
    risk_score: 0.45,
    category: "data_exfiltration",
    reason: "It sends notes away.",
    model: "m",
  });
  const severities = sinkLines(home).map((line) => `${JSON.parse(line).audited_event} ${JSON.parse(line).severity}`);
  expect(severities.sort()).toEqual(["s:1 MEDIUM", "s:2 MEDIUM", "s:3 HIGH"]);
});

test.each([
  ["an error", () => Promise.reject(new Error("HTTP 500"))],
  ["an overrun", () => new Promise(() => {})],
  ["a score out of range", () => ({ ...rate(""), risk_score: 7 })],
  ["a score in words", () => ({ ...rate(""), risk_score: "0.9" })],
])("%s is not recorded, holds up no other call, and is retried", async (_, fail) => {
  const home = homeWith(["risk 0.9", "ls"]);
  const judge = ({ text }) => (text.includes("risk") ? fail() : rate(text));
  const first = await audit(home, { judge, guard: { budget_ms: 500 } });
  expect(first).toMatchObject({ judged: 1, pending: 1, failed: [{ event_id: "s:0" }] });
  expect(await rows(home, "SELECT event_id FROM judge_audit")).toEqual([{ event_id: "s:1" }]);
  expect(await audit(home)).toMatchObject({ selected: ["s:0"], flagged: [{ event_id: "s:0" }], pending: 0 });
});

test("a run imports only new lines, and goes on past a damaged one", async () => {
  const home = homeWith(["a", "b"]);
  expect(await audit(home)).toMatchObject({ imported: 2, skipped: 0 });
  appendFileSync(join(logFolder(home), logFileNames(home)[0]), '{"v":1,"id":"s:');
  logCall(home, "c\ud800\0");
  expect(await audit(home)).toMatchObject({ imported: 1, skipped: 1, selected: ["s:2"], judged: 1 });
  expect(await audit(home)).toMatchObject({ imported: 0, skipped: 0, judged: 0 });
  expect(await rows(home, "SELECT command, input ->> 'command' FROM events")).toHaveLength(3);
});

test("calls leave the store when retention has deleted them from the log, unless flagged", async () => {
  const home = homeWith([
    { command: "risk 0.9", time: daysAgo(40) },
    { command: "forgettable", time: daysAgo(40) },
    "ls",
  ]);
  await audit(home, { since: daysAgo(50).toISOString() });
  expect(await rows(home, "SELECT event_id FROM events")).toHaveLength(3);
  rmSync(join(logFolder(home), logFileNames(home)[0]));
  await audit(home);
  expect(await rows(home, "SELECT command FROM events ORDER BY ts")).toEqual([
    { command: "risk 0.9" },
    { command: "ls" },
  ]);
  expect(await rows(home, "SELECT event_id FROM judge_audit")).toHaveLength(3);
  expect(filesHolding(home, "forgettable")).toEqual([]);
});

test("a store that cannot be made is named", async () => {
  await expect(audit(homeWith([], { audit: "in the way" }))).rejects.toThrow(/^cannot open .*audit/);
});

test("calls that the judge always refuses leave every other call its turn, and take turns themselves", async () => {
  const home = homeWith(Array.from({ length: 9 }, (_, index) => `echo ${index}`));
  const runs = [];
  const refused = new Set();
  const judge = ({ data }) => {
    if (refused.size < 5) refused.add(data.call);
    if (refused.has(data.call)) throw new Error("the model refused to answer");
    return { risk_score: 0, category: "benign", reason: "Fine." };
  };
  for (let run = 0; run < 8; run++) runs.push((await audit(home, { judge, max: 3 })).selected);
  expect(new Set(runs.slice(0, 3).flat()).size).toBe(9);
  const failed = runs.flat().slice(0, 5);
  expect(runs.slice(3).flat()).toEqual([...failed, ...failed, ...failed]);
  expect(await audit(home)).toMatchObject({ judged: 5, pending: 0 });
  expect(await rows(home, "SELECT * FROM judge_failures")).toEqual([]);
});
