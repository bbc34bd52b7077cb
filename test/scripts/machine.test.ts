// The scripts here are text, and never run.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fileReader } from "../../runtime/host/files.js";
import { scratch, writeFiles } from "../support/cli.js";
import { bash, device } from "../support/device.js";

const PUSH = "echo é\ngit push --force origin main\n";
const utf16 = Buffer.from(`\uFEFF${PUSH}`, "utf16le");

test.each([
  ["plain", PUSH, { text: PUSH }],
  ["with a mark", `\uFEFF${PUSH}`, { text: PUSH }],
  ["UTF-16", utf16, { text: PUSH }],
  ["big-endian", Buffer.from(utf16).swap16(), { text: PUSH }],
  ["plain after a UTF-16 mark", Buffer.from("\xff\xfe\nls", "latin1"), { text: "\uFFFD\uFFFD\nls" }],
  ["with a late NUL", "ls\nl\0s", { text: "ls\nls" }],
  ["empty", "", { text: "" }],
  ["binary", "\x7fELF\x02\0\0", { unread: "binary" }],
  ["large and binary", "\0".repeat(300_000), { unread: "binary" }],
  ["large", "ls\n".repeat(100_000), { unread: "large" }],
])("a file that is %s", (_, content, answer) => {
  expect(fileReader()(join(scratch({ s: content }), "s"))).toEqual(answer);
});

test("a pipe, a device or a loop of links is not read, and a folder is no file", () => {
  const folder = scratch({ file: "" });
  execFileSync("mkfifo", [join(folder, "pipe")]);
  symlinkSync("/dev/zero", join(folder, "device"));
  symlinkSync("loop", join(folder, "loop"));
  const answers = ["pipe", "device", "loop", ".", "none", "file/x"].map(
    (name) => fileReader()(join(folder, name))?.unread,
  );
  expect(answers).toEqual(["special", "special", "special", undefined, undefined, undefined]);
});

test("the hook, its log, check and explain name the same line", async () => {
  const { cwd, home, hook, run, start } = device({}, { files: { "project/s.sh": PUSH.replaceAll("\n", "\r\n") } });
  const path = join(cwd, "s.sh");
  expect((await hook(bash("sh s.sh"))).reason).toContain(`${path}, line 2`);
  const logs = readdirSync(home, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  expect(logs.map((name) => readFileSync(join(home, name), "utf8")).join()).toContain(
    JSON.stringify({ path, line: 2 }),
  );
  for (const command of ["check", "explain"]) {
    expect((await run([command, "sh s.sh"])).stdout).toContain(`in ${path}:2`);
    expect((await run([command, "--text-only", "sh s.sh"])).stdout).toMatch(/^allow$/m);
  }
  const input = [{}, { files: { "s.sh": PUSH } }]
    .map((more) => JSON.stringify({ command: "sh s.sh", ...more }))
    .join("\n");
  const { stdout } = await start(["check", "--jsonl"], { input });
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).decision),
  ).toEqual(["allow", "ask"]);
});

test("a script that is too large asks only if the session wrote it", async () => {
  const { cwd, hook } = device();
  const content = "ls\n".repeat(100_000);
  await hook({ tool_name: "Write", tool_input: { file_path: join(cwd, "new.sh"), content } });
  writeFiles(cwd, { "old.sh": content, "new.sh": content });
  expect((await hook(bash("sh old.sh"))).decision).toBe("pass");
  expect(await hook(bash("sh new.sh"))).toMatchObject({
    decision: "ask",
    reason: expect.stringContaining("script-limit"),
  });
});
