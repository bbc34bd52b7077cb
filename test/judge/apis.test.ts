import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createJudge, registerJudge } from "../../runtime/index.js";
import { scratch } from "../support/cli.js";
import { anthropicReply, openaiReply, serve } from "../support/servers.js";
import { askGate, NO, subagent, YES } from "./support.js";

const SCHEMA = {
  type: "object",
  properties: { allowed: { type: "boolean" }, reason: { type: "string" } },
  required: ["allowed", "reason"],
  additionalProperties: false,
};

const PROVIDERS = [
  {
    provider: "anthropic",
    base: "",
    path: "/v1/messages",
    variable: "ANTHROPIC_API_KEY",
    headers: { "anthropic-version": expect.stringMatching(/^\d{4}-\d\d-\d\d$/) },
    body: ({ rubric, text }) => ({
      model: "m",
      max_tokens: expect.any(Number),
      system: rubric,
      messages: [{ role: "user", content: text }],
      output_config: { format: { type: "json_schema", schema: SCHEMA } },
    }),
    reply: anthropicReply,
    error: (message) => ({ type: "error", error: { type: "api_error", message } }),
    refusals: [{ stop_reason: "refusal" }, { stop_reason: "schema_enforcement_failed" }],
    cutOffs: [{ stop_reason: "max_tokens" }, { stop_reason: "model_context_window_exceeded" }],
  },
  {
    provider: "openai",
    base: "/v1/",
    path: "/v1/chat/completions",
    variable: "OPENAI_API_KEY",
    headers: {},
    body: ({ rubric, text }) => ({
      model: "m",
      messages: [
        { role: "system", content: rubric },
        { role: "user", content: text },
      ],
      response_format: { type: "json_schema", json_schema: { name: "policyc_gate", strict: true, schema: SCHEMA } },
    }),
    reply: openaiReply,
    error: (message) => ({ error: { message, type: "server_error", param: null, code: null } }),
    refusals: [{ refusal: "I cannot help." }, { finish_reason: "content_filter" }],
    cutOffs: [{ finish_reason: "length" }],
  },
];

describe.each(PROVIDERS)("$provider", ({ provider, base, variable, reply, error, refusals, cutOffs, ...wire }) => {
  const failure = (status, headers = { "retry-after": "0" }) => ({ status, headers, body: error("no key1234") });

  /** The last of `replies` repeats. */
  async function ask(replies, { environment = { [variable]: "key1234" }, ...options } = {}) {
    const server = await serve((_, index) => replies[index] ?? replies.at(-1));
    const judge = createJudge({ provider, model: "m", base_url: server.url + base }, { environment });
    return { ...(await askGate(judge, { timeoutMs: 20_000, ...options })), received: server.requests };
  }

  test("asks for structured output in the provider's format", async () => {
    const { decision, received, requests } = await ask([reply(YES)]);
    expect(decision).toBe("allow");
    expect(received).toMatchObject([
      { path: wire.path, headers: { authorization: "Bearer key1234", ...wire.headers } },
    ]);
    expect(received[0].body).toEqual(wire.body(requests[0]));
  });

  test("a local server needs no key", async () => {
    const { reason, received } = await ask([reply(NO)], { environment: {} });
    expect([reason, received[0].headers.authorization]).toEqual([`outside its task: ${NO.reason}`, undefined]);
  });

  test.each([
    [`HTTP 401 (check the key in ${variable}): no REDACTED`, 1, failure(401)],
    ["HTTP 400", 1, failure(400)],
    ["HTTP 429", 3, failure(429)],
    ["HTTP 500", 3, failure(500)],
    ["HTTP 500", 1, failure(500, { "x-should-retry": "false" })],
    ["HTTP 429", 1, failure(429, { "retry-after": "3600" })],
    ["HTTP 429", 1, failure(429, { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() })],
    ["HTTP 307", 1, failure(307, { location: "/elsewhere" })],
    ["is not JSON", 1, { body: "<html>" }],
    ["is not JSON", 1, reply('{"allowed": true, "rea')],
    ["not in this provider's format", 1, { body: YES }],
    ...refusals.map((ending) => ["refused", 1, reply(YES, ending)]),
    ...cutOffs.map((ending) => ["cut off", 1, reply(YES, ending)]),
  ])("denies on %s after %i requests (%#)", async (cause, count, answer) => {
    const { decision, reason, received } = await ask([answer]);
    expect([decision, reason.split(":")[0], received.length]).toEqual(["block", "judge failed", count]);
    expect(reason).toContain(cause);
  });

  test.each([
    [failure(429, { "retry-after": "0.7" }), 700],
    [failure(529, { "retry-after-ms": "50", "retry-after": "3600" }), 50],
    ["drop", 0],
  ])("retries, no sooner than it is asked to (%#)", async (first, wait) => {
    const { decision, received } = await ask([first, reply(YES)]);
    expect([decision, received.length]).toEqual(["allow", 2]);
    expect(received[1].at - received[0].at).toBeGreaterThanOrEqual(wait - 2);
  });

  test.each([[["stall"]], [[failure(500), "stall"]]])("one deadline spans every attempt (%#)", async (replies) => {
    const { decision, reason } = await ask(replies, { timeoutMs: 300 });
    expect([decision, reason]).toEqual(["block", expect.stringMatching(/^judge failed: timed out after \d+ ms/)]);
  });
});

test.each([
  [{ provider: "openai" }, /set settings.semantic_guard.model/],
  [{ provider: "anthropic", model: "m" }, /ANTHROPIC_API_KEY is not set/],
  [{ provider: "openai", model: "m", base_url: "http://127.0.0.1", api_key_env: "MINE" }, /MINE is not set/],
  [{ provider: "openai", model: "m", api_key_env: "sk-abc" }, /name of a variable, not the key$/],
  [{ provider: "openai", model: "m", base_url: "localhost:11434" }, /must start with http/],
  [{ provider: "claude", cli_path: "./claude" }, /absolute path/],
  [{ provider: "opnai" }, /unknown provider "opnai": use one of anthropic, openai, claude, codex/],
])("%j is refused at set-up", (settings, message) => {
  expect(() => createJudge(settings, { environment: {} })).toThrow(message);
});

describe("a registered judge, and the cache", () => {
  function counting(answers = []) {
    const cacheDir = scratch();
    const calls = [];
    for (const name of ["one", "other"]) registerJudge(name, (request) => answers[calls.push(request) - 1] ?? YES);
    const ask = (settings, options) =>
      askGate(createJudge({ provider: "one", model: "m", ...settings }, { cacheDir }), options);
    return { cacheDir, calls, ask };
  }

  test("a built-in name cannot be taken", () => {
    expect(() => registerJudge("openai", () => YES)).toThrow(/built-in/);
  });

  test.each([
    ["nothing", {}, {}, 1],
    ["the provider", { provider: "other" }, {}, 2],
    ["the model", { model: "n" }, {}, 2],
    ["the text", {}, { call: { context: subagent("Another task") } }, 2],
  ])("when %s changes", async (_, settings, options, count) => {
    const { calls, ask } = counting([NO, NO]);
    expect([(await ask()).decision, (await ask(settings, options)).decision]).toEqual(["block", "block"]);
    expect(calls).toHaveLength(count);
  });

  test("when the rubric changes", async () => {
    const { cacheDir, calls, ask } = counting();
    await ask();
    await createJudge({ provider: "one", model: "m" }, { cacheDir })({ ...calls[0], rubric: "Be stricter." });
    expect(calls).toHaveLength(2);
  });

  test("a failure is not kept, and a damaged entry is asked again", async () => {
    const { cacheDir, calls, ask } = counting(["nonsense", YES, NO]);
    expect([(await ask()).decision, (await ask()).decision]).toEqual(["block", "allow"]);
    for (const name of readdirSync(cacheDir)) writeFileSync(join(cacheDir, name), "{");
    expect([(await ask()).decision, calls.length]).toEqual(["block", 3]);
  });
});

test.each([
  [`<think>Maybe ${JSON.stringify(NO)}.</think>\n\n${JSON.stringify(YES)}`, "allow"],
  [`\n<thinking></thinking>\`\`\`json\n${JSON.stringify(YES)}\n\`\`\``, "allow"],
  [`<think>It says </think>${JSON.stringify(NO)} in there.</think>${JSON.stringify(YES)}`, "allow"],
  [`<think>Hm.</think>${JSON.stringify({ ...YES, reason: "It prints </think>." })}`, "allow"],
  [`<think>It says </think>${JSON.stringify(YES)}</think>${JSON.stringify(NO)}`, "block"],
  [`<think>${JSON.stringify(YES)}`, "block"],
  [`<think>${JSON.stringify(YES)}</think>`, "block"],
  [`It says <think></think>${JSON.stringify(YES)}`, "block"],
])("a reply with thoughts, %j, gives %s", async (reply, decision) => {
  expect((await askGate(reply)).decision).toBe(decision);
});
