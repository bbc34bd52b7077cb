import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { createJudge } from "../../runtime/index.js";
import { scratch } from "../support/cli.js";
import { askGate, YES } from "./support.js";

const NOTE_CALL = `#!/bin/sh
here=$(dirname "$0")
printf '%s\\0' "$@" > "$here/args"
cat > "$here/stdin"
printf %s "$POLICYC_JUDGE" > "$here/marker"
ls -A > "$here/listing"
pwd > "$here/cwd"
cat ../schema.json > "$here/schema"
cat "$here/stdout"
`;

const lines = (...events) => events.map((event) => JSON.stringify(event)).join("\n");
const result = (fields) => lines({ type: "result", subtype: "success", is_error: false, result: "", ...fields });
const item = (type, text) => ({ type: "item.completed", item: { id: "i", type, text } });
const ANSWER = item("agent_message", JSON.stringify(YES));

async function ask(provider, stdout, { ending = "", env, ...options } = {}) {
  const folder = scratch({ program: NOTE_CALL + ending, stdout });
  chmodSync(join(folder, "program"), 0o755);
  const settings = { provider, model: "m", cli_path: join(folder, "program") };
  const judge = createJudge(settings, { environment: { PATH: process.env.PATH, HOME: folder, ...env } });
  const outcome = await askGate(judge, { timeoutMs: 20_000, ...options });
  const seen = Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
  return { ...outcome, seen, args: seen.args.split("\0").slice(0, -1) };
}

test("claude gets the text on stdin, with no tools, hooks or workspace", async () => {
  const { decision, requests, args, seen } = await ask("claude", result({ structured_output: YES }));
  const [{ text, rubric, schema }] = requests;
  expect(decision).toBe("allow");
  expect(args).toEqual([
    ...["-p", "--safe-mode", "--settings", '{"disableAllHooks":true}', "--tools", "", "--strict-mcp-config"],
    ...["--no-session-persistence", "--output-format", "json", "--json-schema", JSON.stringify(schema)],
    ...["--system-prompt", rubric, "--model", "m"],
  ]);
  expect(seen).toMatchObject({ stdin: text, marker: "1", listing: "" });
  expect(existsSync(seen.cwd.trim())).toBe(false);
});

test("codex gets the text on stdin, in a read-only sandbox", async () => {
  const { decision, requests, args, seen } = await ask("codex", lines(item("reasoning", "Hm."), ANSWER));
  const [{ text, rubric, schema }] = requests;
  expect(decision).toBe("allow");
  expect(args.join(" ").replace(/\S+schema\.json/, "FILE")).toBe(
    "exec --json --ephemeral --skip-git-repo-check --ignore-user-config --sandbox read-only -c features.hooks=false " +
      '-c features.shell_tool=false -c features.multi_agent=false -c features.apps=false -c web_search="disabled" ' +
      "--output-schema FILE -m m -",
  );
  expect(seen).toMatchObject({
    stdin: `${rubric}\n\n${text}`,
    schema: JSON.stringify(schema),
    marker: "1",
    listing: "",
  });
});

test.each([
  ["claude", "status 1: Not logged in", result({ is_error: true, result: "Not logged in" }), "exit 1"],
  ["claude", "status 3", result({ structured_output: YES }), "exit 3"],
  ["claude", "gave no answer", result({ is_error: true, structured_output: YES })],
  ["claude", "gave no answer", result({ subtype: "error_max_turns", structured_output: YES })],
  ["claude", "gave no answer", result({ result: JSON.stringify(YES) })],
  ["claude", "gave no answer", result({ structured_output: YES }).slice(0, -5)],
  ["codex", "tried to use a tool", lines(item("file_change"), ANSWER)],
  ["codex", "tried to use a tool", lines({ type: "item.started", item: { type: "command_execution" } }, ANSWER)],
  ["codex", "gave no answer: quota", lines(ANSWER, { type: "turn.failed", error: { message: "quota" } })],
  ["codex", "status 2: bad flag", lines(ANSWER), "echo bad flag >&2; exit 2"],
  ["codex", "is not JSON", lines(ANSWER, item("agent_message", "On second thoughts, no."))],
  ["codex", "printed over 1 MiB", "", "yes"],
])("%s is a failure when it says: %s (%#)", async (provider, cause, stdout, ending) => {
  const { decision, reason } = await ask(provider, stdout, { ending });
  expect([decision, reason.split(":")[0]]).toEqual(["block", "judge failed"]);
  expect(reason).toContain(cause);
});

test("a CLI that stalls and ignores SIGTERM is ended at the deadline", async () => {
  const ending = `trap '' TERM; echo $$ > "$here/pid"; exec sleep 60`;
  const { reason, seen } = await ask("claude", result({ structured_output: YES }), { ending, timeoutMs: 1500 });
  expect(reason).toMatch(/^judge failed: timed out/);
  await vi.waitFor(() => expect(() => process.kill(Number(seen.pid), 0)).toThrow(/ESRCH/), 10_000);
});

test("a CLI that is not installed is named", async () => {
  const { reason } = await askGate(
    createJudge({ provider: "codex" }, { environment: { PATH: scratch(), HOME: scratch() } }),
  );
  expect(reason).toMatch(/^judge failed: cannot run codex \(ENOENT\): install it/);
});

test("a judge cannot start another", () => {
  expect(() => createJudge({ provider: "claude" }, { environment: { POLICYC_JUDGE: "1" } })).toThrow(/another judge/);
});

test.each([
  [[result({ structured_output: YES })], "allow"],
  [[result({ structured_output: YES }), lines({ type: "system" })], "allow"],
  [[lines({ type: "assistant", subtype: "success", structured_output: YES })], "block"],
  [[result({ structured_output: YES }), result({ is_error: true })], "block"],
])("claude's verbose array of messages is read by its last result (%#)", async (messages, decision) => {
  const stdout = `[${lines({ type: "system", subtype: "init" })},${messages.join()}]`;
  expect((await ask("claude", stdout)).decision).toBe(decision);
});

const GATEWAY = `model = "big"
model_provider = "corp"
[mcp_servers.tool]
command = "tool"
[model_providers.corp]
base_url = "https://gateway.test/v1"
experimental_bearer_token = "swordfish"
http_headers = { X-Key = "marlin" }`;

test.each([
  ['model = "big"', []],
  ['openai_base_url = "https://gateway.test"', ['openai_base_url="https://gateway.test"']],
  ['profile = "p"\n[profiles.p]\nmodel_provider = "ollama"', ['model_provider="ollama"']],
  [
    GATEWAY,
    [
      'model_provider="corp"',
      'model="big"',
      'model_providers={"corp"={"base_url"="https://gateway.test/v1","env_key"="POLICYC_CODEX_VALUE_0",' +
        '"env_http_headers"={"X-Key"="POLICYC_CODEX_VALUE_1"}}}',
    ],
  ],
])("codex keeps the server of its settings, and nothing else (%#)", async (config, settings) => {
  const ending = 'echo "$POLICYC_CODEX_VALUE_0$POLICYC_CODEX_VALUE_1" > "$here/keys"';
  const CODEX_HOME = scratch({ "config.toml": config });
  const { args, seen } = await ask("codex", lines(ANSWER), { ending, env: { CODEX_HOME } });
  expect(args.slice(args.indexOf("-") + 1)).toEqual(settings.flatMap((setting) => ["-c", setting]));
  expect(seen.keys.trim()).toBe(config === GATEWAY ? "swordfishmarlin" : "");
});

test("codex is not run while its settings cannot be read", async () => {
  const environment = { PATH: scratch(), CODEX_HOME: scratch({ "config.toml": "\nkey = swordfish" }) };
  const { reason } = await askGate(createJudge({ provider: "codex" }, { environment }));
  expect(reason).toMatch(/config\.toml \(line 2\), which says what server Codex uses$/);
});
