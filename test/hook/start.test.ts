import { readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { denial, shellCall } from "./agents.js";
import { policy, RULES, USER_POLICY, useMachine, writeRule } from "./machine.js";

const machine = useMachine(["claude"]);
const cache = join(machine.home, ".policyc/cache/hook");
const program = join(machine.installed, "dist/hook.cjs");

const cached = (kind) => join(cache, readdirSync(cache).find((name) => name.endsWith(kind)) ?? "none");
const snapshot = () => cached(".snapshot");

/** One blocked call: its reply, and the ways in which the launcher started node for it. */
async function blockedCall(env, text = "touch vault/a") {
  const command = machine.commandOf("claude").replace("/bin/sh ", "/bin/sh -x ");
  const before = machine.logged().length;
  const { reply, stderr } = await machine.fire("claude", shellCall("claude", machine.work, text), {
    command,
    env,
  });
  expect(machine.logged()).toHaveLength(before + 1);
  return { reply, start: stderr.includes("hook.cjs") ? "plain" : "snapshot" };
}

const blockedAfter = (start, reason = /no-vault/) => ({ reply: denial("claude", reason), start });

function rewriteSnapshot(change) {
  writeFileSync(snapshot(), change(readFileSync(snapshot())));
}

test("install makes a private snapshot, from which the first call starts", async () => {
  expect(statSync(snapshot()).mode & 0o777).toBe(0o600);
  expect(await blockedCall()).toEqual(blockedAfter("snapshot"));
});

test("a snapshot loads the readers of inline code when a call needs them", async () => {
  const text = `python3 -c "open('va' + 'ult/a', 'w')"`;
  expect(await blockedCall(undefined, text)).toEqual(blockedAfter("snapshot"));
});

test.each([
  ["missing", () => rmSync(snapshot())],
  ["truncated", () => truncateSync(snapshot(), statSync(snapshot()).size >> 1)],
  ["damaged", () => rewriteSnapshot((bytes) => bytes.fill(7, 1_000_000, 1_004_096))],
  [
    "made by another node",
    () =>
      rewriteSnapshot((bytes) =>
        bytes.fill("0", bytes.indexOf(process.versions.node), bytes.indexOf(process.versions.node) + 2),
      ),
  ],
])("a snapshot that is %s falls back to a plain start, and is made again", async (_name, damage) => {
  damage();
  expect(await blockedCall()).toEqual(blockedAfter("plain"));
  expect(await blockedCall()).toEqual(blockedAfter("snapshot"));
});

test("a snapshot of an earlier release never answers", async () => {
  writeFileSync(program, readFileSync(program, "utf8").replace("policyc blocked this", "policyc BLOCKED this"));
  expect(await blockedCall()).toEqual(blockedAfter("plain", /BLOCKED/));
  expect(await blockedCall()).toEqual(blockedAfter("snapshot", /BLOCKED/));
});

test("an edited policy goes into the snapshot once the edits have settled, and only once", async () => {
  const backdate = (file, minutes) => utimesSync(file, 0, Date.now() / 1000 - minutes * 60);
  const isRemade = async () => {
    const { ino } = statSync(snapshot());
    expect(await blockedCall()).toEqual(blockedAfter("snapshot", /edited/));
    return statSync(snapshot()).ino !== ino;
  };
  backdate(snapshot(), 10);
  machine.write({ [USER_POLICY]: policy([...RULES, writeRule("edited", "block", "**/a")], { defaults: false }) });
  expect(await isRemade()).toBe(false);
  backdate(cached(".policy"), 5);
  expect([await isRemade(), await isRemade()]).toEqual([true, false]);
});

test.each([
  { NODE_OPTIONS: "--max-old-space-size=900 --use-openssl-ca" },
  { NODE_OPTIONS: `--require ${machine.root}/prints.cjs` },
  { NODE_OPTIONS: "--require gone --no-such-flag" },
  { NODE_CHANNEL_FD: "1", NODE_DEBUG: "*", NODE_V8_COVERAGE: `${machine.root}/coverage` },
])("the agent's %j changes neither the reply nor the start", async (env) => {
  machine.write({ "prints.cjs": "console.log('loaded')" });
  expect(await blockedCall(env)).toEqual(blockedAfter("snapshot"));
  rmSync(snapshot());
  expect(await blockedCall(env)).toEqual(blockedAfter("plain"));
});

test("an empty program denies", async () => {
  writeFileSync(program, "");
  expect(await machine.shell("claude", "ls")).toEqual(denial("claude", /did not start/));
});
