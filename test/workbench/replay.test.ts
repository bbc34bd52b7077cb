import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { analyze } from "../../grammar/index.js";
import { readCorpus } from "../../workbench/corpus/read.js";
import { createRunner } from "../../workbench/corpus/runner.js";
import { programBehind } from "../../workbench/replay/doubt-cause.js";
import { withProgress } from "../../workbench/terminal/progress.js";
import { policyc, scratch } from "../support/cli.js";
import { policycInProcess } from "../support/in-process.js";
import { jsonLines } from "./support.js";

const CWD = "/home/ann/app";
const claude = (...calls) => ({
  type: "assistant",
  sessionId: "s",
  cwd: CWD,
  message: { content: [{ type: "text" }, ...calls.map(([name, input]) => ({ type: "tool_use", name, input }))] },
});
const codex = (payload, type = "response_item") => ({ type, payload });
const codexCall = (name, input) => codex({ type: "function_call", name, arguments: JSON.stringify(input) });
const SESSION = codex({ cwd: CWD }, "session_meta");
const logged = (more) => ({
  ...{ v: 1, id: "s:0", session_id: "s", event_index: 0, ts: "2026-01-01T00:00:00Z", phase: "pre", tool_name: "Bash" },
  ...{ events: [{ type: "shell", command: "ls" }], cwd: CWD, decision: "allow", findings: [], doubts: [], ...more },
});
const PATCH = "*** Begin Patch\n*** Add File: a\n+x\n*** Delete File: b\n*** End Patch";

async function read(content, name = "calls.jsonl") {
  const calls = [];
  const file = join(scratch({ [name]: content }), name);
  const unread = await readCorpus([file], { cwd: "/here" }, (batch) => calls.push(...batch));
  const targets = ({ events }) => events.map((it) => `${it.cwd} ${it.command ?? it.path ?? it.tool_name}`).join(", ");
  return { calls, targets: calls.map(targets), unread };
}

describe("the reader", () => {
  test.each([
    ["event lines", [{ command: "ls" }, { type: "file_read", path: "a", cwd: "sub" }], ["/here ls", "/here/sub a"]],
    ["the event log, less the hook's self-tests", [logged(), logged({ self_test: true })], [`${CWD} ls`]],
    [
      "each block of a Claude Code line",
      [
        { type: "summary", leafUuid: "u" },
        claude(["Bash", { command: "ls" }], ["mcp__db__query", {}]),
        { type: "new" },
      ],
      [`${CWD} ls`, `${CWD} mcp__db__query`],
    ],
    [
      "Codex's calls, in the folder of their turn",
      [
        SESSION,
        codexCall("exec_command", { cmd: "ls", workdir: "src" }),
        codex({ cwd: "/other" }, "turn_context"),
        codexCall("shell", { command: ["bash", "-lc", "ls -a"] }),
        codex({ type: "local_shell_call", action: { command: ["pwd"] } }),
        codex({ type: "function_call_output", output: "x" }),
        codex({ type: "exec_command_begin", command: ["pwd"] }, "event_msg"),
      ],
      [`${CWD}/src ls`, "/other bash -lc 'ls -a'", "/other pwd"],
    ],
    [
      "a patch as one call",
      [SESSION, codex({ type: "custom_tool_call", name: "apply_patch", input: PATCH })],
      [`${CWD} a, ${CWD} b`],
    ],
  ])("reads %s", async (_, lines, targets) => {
    expect(await read(jsonLines(...lines))).toMatchObject({ targets, unread: [] });
  });

  test("reads a .txt file as commands", async () => {
    const { targets } = await read('# mine\nls -a\n\n{ pwd; }\n{"command": "id"}\n', "commands.txt");
    expect(targets).toEqual(["/here ls -a", "/here { pwd; }", "/here id"]);
  });

  test("takes a transcript's home from its folder, and its workspace from where it began", async () => {
    const call = claude(["Bash", { command: "ls" }]);
    const { calls } = await read(jsonLines(call, { ...call, cwd: "/tmp" }));
    expect(calls[1].events).toMatchObject([{ cwd: "/tmp", home: "/home/ann", workspace: CWD }]);
  });

  const TEXT = jsonLines({ command: "echo é" }, { command: "ls" });
  test.each([
    ["a byte-order mark and CRLF", `\uFEFF${TEXT.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
    ["blank lines and no last newline", `\n\n${TEXT.trimEnd()}`],
  ])("reads a file with %s", async (_, content) => {
    expect(await read(content)).toMatchObject({ targets: ["/here echo é", "/here ls"], unread: [] });
  });

  test.each([
    ['{"command": "l', "not a JSON object"],
    [{ cmd: "ls" }, "neither a `command` nor a known `type`"],
    [{ type: "shel", command: "ls" }, "neither a `command` nor a known `type`"],
    [{ command: 1 }, "needs a `command` that is text"],
    [{ command: "ls", cwd: 1 }, "`cwd` must be text"],
    [logged({ v: 2 }), "a later release"],
    [logged({ events: null }), "damaged"],
    [claude(["Bash", {}]), "no `command`"],
    [codexCall(undefined, { cmd: "ls" }), "names no tool"],
    [codex({ type: "custom_tool_call", name: "exec", input: "tools.exec_command({})" }), "code mode"],
  ])("counts %j as not read, and goes on", async (line, reason) => {
    const bad = typeof line === "string" ? `${line}\n` : jsonLines(line);
    expect(await read(bad + bad + jsonLines({ command: "ls" }))).toMatchObject({
      targets: ["/here ls"],
      unread: [{ reason: expect.stringContaining(reason), count: 2, first: expect.stringMatching(/calls\.jsonl:1$/) }],
    });
  });
});

test("a call that passes the time limit blocks, and those beside it are judged", () => {
  const patterns = [{ text: "(a+)+$", source: "(a+)+$", flags: "" }];
  const rule = { id: "slow", action: "warn", eventTypes: ["shell"], fields: ["command"], patterns };
  const run = createRunner({ format: 1, rules: [rule], models: [] });
  const calls = ["ls", `echo ${"a".repeat(60)}!`, "echo a"].map((command) => ({
    events: [{ type: "shell", command }],
  }));
  expect(run(calls).map(([, { decision }]) => decision)).toEqual(["allow", "block", "warn"]);
});

test.each([
  ["ls && sudo frobnicate x", "frobnicate"],
  ['echo a | rm "$X"', "rm"],
  ["ruby -e 'print(1)' | tail", "ruby"],
  ["ssh host 'frobnicate | tail'", "frobnicate"],
  [`bash -lc 'ls; ruby -e "print(1)" | tail'`, "ruby"],
  ['"$PROGRAM" x', "(shell)"],
  ["ls; if", "(shell)"],
])("the doubt in %s is put down to %s", (command, program) => {
  const { doubts, effects } = analyze(command, { cwd: "/p", home: "/h" });
  expect(programBehind(doubts[0], effects.exec)).toBe(program);
});

test.each([
  [false, ["at 3000\n"]],
  [true, ["\r\x1b[Kat 3000", "\r\x1b[Kat 4000", "\r\x1b[K"]],
])("progress shows only on a long run (terminal: %s)", async (isTTY, expected) => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  vi.stubEnv("TERM", "xterm");
  onTestFinished(() => void [clock.mockRestore(), vi.unstubAllEnvs()]);
  const written = [];
  const work = (show) => {
    for (const time of [500, 3000, 4000]) {
      clock.mockReturnValue(time);
      show(`at ${time}`);
    }
  };
  await withProgress(work, { isTTY, write: (text) => written.push(text) });
  expect(written).toEqual(expected);
});

describe("policyc replay", () => {
  const POLICY = `rules:
  - { id: env-read, action: ask, fields: [reads], paths: ["**/.env"] }
  - { id: upload, action: block, mode: observe, fields: [net_dst], hosts: [public] }
`;
  const replay = (args, files, options) =>
    (options?.input ? policyc : policycInProcess)(["replay", ...args, "--no-defaults"], {
      cwd: scratch({ ".policyc/a.yaml": POLICY, ...files }),
      ...options,
    });

  test("counts a folder's calls by decision, rule and program, with samples that hold no secret", async () => {
    const { status, stdout } = await replay(["sessions", "--json"], {
      "sessions/a.jsonl": jsonLines(claude(["Read", { file_path: ".env" }], ["Read", { file_path: ".env" }])),
      "sessions/b/c.jsonl": jsonLines(
        { command: "frob .env; frob .env" },
        { command: "curl -u me:hunter2x example.com" },
      ),
      "sessions/d.jsonl.zst": "",
      "sessions/notes.md": "no calls",
    });
    const frob = { text: "frob .env; frob .env", source: "sessions/b/c.jsonl:1" };
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      calls: 4,
      decisions: { allow: 1, warn: 0, ask: 3, block: 0 },
      observedStops: 1,
      callsInDoubt: 1,
      rules: [
        { rule: "upload", action: "block", observed: true, calls: 1, samples: [{ evidence: "example.com" }] },
        { rule: "env-read", action: "ask", calls: 3, fallback: 1, samples: [{ text: "file_read: .env" }, frob] },
      ],
      doubts: [{ program: "frob", calls: 1, reasons: { "unknown-program": 1 }, samples: [frob] }],
      unread: [{ count: 1, first: "sessions/d.jsonl.zst" }],
    });
    expect(stdout).not.toContain("hunter2x");
  });

  test("prints what comes on standard input as inert text", async () => {
    const { stdout } = await replay(["-"], {}, { input: `${jsonLines({ command: "cat .env #\u001b[2J" })}oops\n` });
    expect(stdout).toMatchInlineSnapshot(`
      "Replayed 1 call from 1 file
        0  allow    0.0%
        0  warn     0.0%
        1  ask    100.0%
        0  block    0.0%

      By rule
        1  ask  env-read
             cat .env #\\u001b[2J  (stdin:1)

      Not read
        stdin:2: it is not a JSON object on one line
      "
    `);
  });

  test("reads what the hook logged, when no file is named", async () => {
    const [home, cwd] = [scratch(), scratch()];
    const payload = { hook_event_name: "PreToolUse", session_id: "s", cwd, tool_name: "Bash" };
    const input = JSON.stringify({ ...payload, tool_input: { command: "cat .env" } });
    await policyc(["hook", "--agent", "claude"], { home, cwd, input });
    const { stdout } = await replay(["--format", "json"], {}, { home });
    expect(JSON.parse(stdout)).toMatchObject({ calls: 1, rules: [{ rule: "env-read", calls: 1 }] });
  });

  test.each([
    [[], "event log in"],
    [["gone.jsonl"], "gone.jsonl: no such file"],
    [[".policyc"], "holds no .jsonl file"],
    [[".policyc/a.yaml"], "no call could be read"],
  ])("refuses %j", async (args, message) => {
    expect(await replay(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});
