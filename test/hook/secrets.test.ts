import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planted } from "../judge/secret-places.js";
import { AGENTS } from "./agents.js";
import { policy, rule, USER_POLICY, useMachine } from "./machine.js";

const SECRET = "tulip.garden";

// A judge of the user's own, which keeps what it is sent, and flags every call.
const JUDGE = `
import { appendFileSync } from "node:fs";
export default async ({ kind, text }) => {
  appendFileSync(process.env.HOME + "/requests", kind + " " + JSON.stringify(text) + "\\n");
  return kind === "gate" ? { allowed: true, reason: "Fine." } : { risk_score: 0.9, category: "other", reason: text };
};`;

const anyText = { fields: ["exec", "content", "mcp_args"], patterns: ["\\S"] };
const machine = useMachine(["claude"], {
  [USER_POLICY]: policy(
    [
      rule("all", "log", { ...anyText, sensitive: true }),
      rule("no-twine", "block", { fields: ["exec"], patterns: ["twine"] }),
    ],
    {
      defaults: false,
      settings: { subagent_gate: { enabled: true }, semantic_guard: { provider: "own" } },
    },
  ),
  "work/.policyc/policy.yaml": policy([rule("none", "log", { fields: ["exec"], patterns: ["nothing"] })], {
    programs: [
      { names: ["shipit"], openFlags: true, operands: "word", secrets: [{ flags: "-k" }] },
      { names: ["psql"], openFlags: true, operands: "word", secrets: [{ flags: "-c" }] },
    ],
  }),
  "home/.policyc/judges/own.mjs": JUDGE,
});

const call = (tool, input) =>
  machine.reply("claude", { ...AGENTS.claude.payload(machine.work, tool, planted(input, SECRET)), agent_id: "a" });

test("a placed secret reaches no reply, judge, draft or file, and the rest of the call does", async () => {
  const spawn = { hook_event_name: "PostToolUse", session_id: "s1", cwd: machine.work, tool_name: "Agent" };
  await machine.reply("claude", { ...spawn, tool_input: { prompt: "Ship" }, tool_response: { agentId: "a" } });
  await Promise.all([
    call("Bash", { command: "P=§; echo $P | gh secret set N", description: "Store §" }),
    call("Bash", { command: "shipit -k § app" }),
    call("Bash", { command: "psql -c 'DROP TABLE a'" }),
    call("Write", { file_path: join(machine.work, ".pgpass"), content: `h:1:d:u:§\n${"# more\n".repeat(1_500_000)}` }),
    call("mcp__playwright__browser_type", { element: "Password", ref: "e1", text: "§" }),
  ]);
  const denial = JSON.stringify(await call("Bash", { command: "twine upload -p § a.whl" }));
  expect(denial).toMatch(/no-twine.*twine upload/);
  expect(await machine.policyc(["audit", "judge", "--sample", "1"])).toMatchObject({ status: 0 });
  const logged = machine.logged();
  const { id } = logged.find(({ input }) => input.command?.startsWith("shipit"));
  const draft = await machine.policyc(["audit", "draft", id]);
  expect(draft.stdout).toContain("shipit");

  const files = readdirSync(machine.home, { recursive: true })
    .map((name) => join(machine.home, name))
    .filter((file) => statSync(file).isFile());
  expect(files.filter((file) => readFileSync(file).includes(SECRET))).toEqual([]);
  expect(denial + draft.stdout + draft.stderr).not.toContain(SECRET);
  const requests = readFileSync(join(machine.home, "requests"), "utf8");
  expect([requests.match(/^gate/gm).length, requests.match(/^audit/gm).length]).toEqual([5, 5]);
  // An untrusted workspace cannot keep a known program's words from the judge.
  expect(requests).toContain("DROP TABLE a");
  expect(logged.find(({ tool_name }) => tool_name === "Write")).toMatchObject({
    input: { file_path: join(machine.work, ".pgpass"), content: expect.stringMatching(/^h:1:d:u:REDACTED\n# more/) },
    truncated: true,
  });
}, 60_000);
