import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createJudge } from "../../runtime/index.js";
import { proxyFor } from "../../runtime/proxy.js";
import { run, scratch } from "../support/cli.js";
import { device } from "../support/device.js";
import { findProgram } from "../support/programs.js";
import { serveProxy } from "../support/proxy.js";
import { anthropicReply, openaiReply, serve } from "../support/servers.js";
import { askGate, NO, YES } from "./support.js";

const PROXY = "http://proxy.test:3128/";
const ask = (settings, environment, options) =>
  askGate(createJudge({ model: "m", ...settings }, { environment, ...options }), { timeoutMs: 20_000 });

test.each(
  [
    ["https://a.test", { HTTPS_PROXY: PROXY }, PROXY],
    ["https://a.test", { https_proxy: PROXY, HTTPS_PROXY: "http://other.test" }, PROXY],
    ["https://a.test", { https_proxy: "", HTTPS_PROXY: "proxy.test:3128" }, PROXY],
    ["https://a.test", { HTTP_PROXY: PROXY }, undefined],
    ["http://a.test", { HTTPS_PROXY: PROXY }, undefined],
    ["http://a.test", { http_proxy: PROXY }, PROXY],
    ["http://a.test", { HTTP_PROXY: PROXY, no_proxy: "a.test" }, undefined],
    ...["localhost:11434", "127.0.0.2", "[::1]:80", "a.localhost"].map((host) => [
      `http://${host}`,
      { HTTP_PROXY: PROXY },
    ]),
  ].map(([url, environment, proxy]) => [url, environment, proxy]),
)("%s with %j goes through %s", (url, environment, proxy) => {
  expect(proxyFor(new URL(url), environment)?.href).toBe(proxy);
});

test.each([
  ["*", "a.test", true],
  ["x.test, A.test", "b.a.test", true],
  [".a.test", "a.test", true],
  ["*.a.test", "b.a.test.", true],
  ["a.test", "ba.test", false],
  [",", "a.test.", false],
  ["a.test:443", "a.test", true],
  ["a.test:8443", "a.test", false],
  ["192.0.2.0/24", "192.0.2.7", true],
  ["192.0.2.0/24", "198.51.100.7", false],
  ["2.7 192.0.2.7/99 192.0.2.7/", "192.0.2.7", false],
  ["2001:db8::/32", "[2001:db8::1]", true],
  ["[2001:db8::1]:8443", "[2001:db8::1]:8443", true],
])("NO_PROXY=%s spares %s: %s", (NO_PROXY, host, isDirect) => {
  expect(!proxyFor(new URL(`https://${host}`), { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(isDirect);
});

test("a proxy that cannot be used is an error, which does not quote it", () => {
  expect(() => proxyFor(new URL("https://a.test"), { HTTPS_PROXY: "socks5://u:swordfish@proxy.test" })).toThrow(
    /^HTTPS_PROXY must be an http:\/\/ or https:\/\/ URL; or add a.test to NO_PROXY$/,
  );
});

describe.each([
  ["anthropic", "ANTHROPIC", "api.anthropic.com", anthropicReply, "/gw/v1/messages", "max_tokens", 16_384],
  ["openai", "OPENAI", "api.openai.com", openaiReply, "/gw/chat/completions", "max_completion_tokens", undefined],
])("%s", (provider, prefix, publicHost, reply, path, cap, usualCap) => {
  const [KEY, BASE] = [`${prefix}_API_KEY`, `${prefix}_BASE_URL`];

  test("asks the proxy for a tunnel, with its credentials", async () => {
    const proxy = await serveProxy({ status: 407 });
    const HTTPS_PROXY = proxy.url.replace("//", "//me:sword%40fish@");
    const { reason } = await ask({ provider }, { [KEY]: "key1234", [BASE]: " ", HTTPS_PROXY });
    expect(proxy.seen[0]).toEqual({ line: `CONNECT ${publicHost}:443`, login: `Basic ${btoa("me:sword@fish")}` });
    expect(reason).toMatch(/through the proxy http:\/\/127[\d.:]+ .*407/);
  });

  test("sends the key to the gateway in the environment, unless the settings name a server", async () => {
    const [proxy, gateway, named] = [await serveProxy(), await serve(() => reply(YES)), await serve(() => reply(NO))];
    const environment = {
      [KEY]: "key1234",
      [BASE]: `${gateway.url}/gw/`,
      HTTPS_PROXY: proxy.url,
      HTTP_PROXY: proxy.url,
    };
    expect((await ask({ provider }, environment)).decision).toBe("allow");
    expect((await ask({ provider, base_url: named.url }, environment)).decision).toBe("block");
    expect(gateway.requests).toMatchObject([{ path, headers: { authorization: "Bearer key1234" } }]);
    expect([named.requests.length, proxy.seen]).toEqual([1, []]);
  });

  test("a gateway that is no URL is an error", () => {
    const environment = { [KEY]: "key1234", [BASE]: "gateway.test" };
    expect(() => createJudge({ provider, model: "m" }, { environment })).toThrow(`${BASE} must start with http`);
  });

  test("one gateway's cached answer is not another's", async () => {
    const [cacheDir, decisions] = [scratch(), []];
    for (const answer of [YES, NO]) {
      const { url } = await serve(() => reply(answer));
      decisions.push((await ask({ provider }, { [BASE]: url }, { cacheDir })).decision);
    }
    expect(decisions).toEqual(["allow", "block"]);
  });

  test("the token cap can be set", async () => {
    const { url, requests } = await serve(() => reply(YES));
    for (const max_tokens of [undefined, 300]) await ask({ provider, max_tokens }, { [BASE]: url });
    expect(requests.map(({ body }) => body[cap])).toEqual([usualCap, 300]);
  });
});

test("ANTHROPIC_AUTH_TOKEN goes to the gateway in the environment, and nowhere else", async () => {
  const { url, requests } = await serve(() => anthropicReply(YES));
  const environment = { ANTHROPIC_AUTH_TOKEN: "token", ANTHROPIC_BASE_URL: url };
  for (const base_url of [undefined, url]) await ask({ provider: "anthropic", base_url }, environment);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer token", undefined]);
});

test("plain HTTP is forwarded by the proxy, and credentials in a URL become a header", async () => {
  const server = await serve(() => openaiReply(YES));
  const proxy = await serveProxy({ behind: server.url });
  const settings = { provider: "openai", base_url: "http://u:p@judge.test/v1" };
  expect((await ask(settings, { http_proxy: proxy.url.replace("//", "//token@") })).decision).toBe("allow");
  expect(proxy.seen).toEqual([
    { line: "POST http://judge.test/v1/chat/completions", login: `Basic ${btoa("token:")}` },
  ]);
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa("u:p")}`);
});

const TRIED = { provider: "openai", model: "m", base_url: "https://judge.test/v1" };

test.each(["stall", "drop"])("a proxy that does %s ends the command at the deadline", async (status) => {
  const proxy = await serveProxy({ status });
  const { start } = device({ semantic_guard: { ...TRIED, budget_ms: 2000 } }, { env: { HTTPS_PROXY: proxy.url } });
  expect(await start(["judge", "test"])).toMatchObject({ status: 1, stderr: expect.stringContaining("does not work") });
  expect(proxy.seen.length).toBeLessThanOrEqual(3);
});

test.skipIf(!findProgram("openssl"))("HTTPS goes through a tunnel (skipped without openssl)", async () => {
  const cwd = scratch();
  const request =
    "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=j -addext subjectAltName=DNS:judge.test";
  await run("openssl", request.split(" "), { cwd });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
  const { body } = openaiReply({ risk_score: 0, category: "benign", reason: "Fine." });
  const server = createServer({ key, cert }, (_, response) => response.end(JSON.stringify(body)));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const proxy = await serveProxy({ behind: `https://127.0.0.1:${server.address().port}` });
  const env = { https_proxy: proxy.url, NODE_EXTRA_CA_CERTS: join(cwd, "cert") };
  expect(await device({ semantic_guard: TRIED }, { env }).start(["judge", "test"])).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(proxy.seen).toEqual([{ line: "CONNECT judge.test:443" }]);
});
