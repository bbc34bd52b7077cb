import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/cli.js";
import { records } from "./support.js";

// Waits for a line, so that all start together, then logs calls and prints the id of each that it finished.
const WORKER = `
import { readSync, writeSync } from "node:fs";
import { appendToLog } from "./runtime/log/index.ts";
import { entry } from "./test/log/support.ts";
const [home, name, count, route] = process.argv.slice(2);
writeSync(1, "ready\\n");
readSync(0, Buffer.alloc(1));
for (let call = 0; call < Number(count); call++) {
  const command = name + "-" + call;
  const more = { session_id: "s" + (call % 2), input: { command, padding: "x ".repeat((call % 7) * 600) } };
  const record = appendToLog(entry(command, more), { home, route, settings: { log: { max_file_mb: 0.5 } } });
  writeSync(1, command + " " + record?.id + "\\n");
}`;

async function runWorkers(plans) {
  const home = scratch();
  const outfile = join(home, "worker.cjs");
  buildSync({ stdin: { contents: WORKER, resolveDir: ROOT }, bundle: true, platform: "node", outfile });
  const finished = [];
  const children = [];
  let ready = 0;
  const start = ({ name, calls, route = "claude", killAfter }) => {
    const child = spawn(process.execPath, [outfile, home, name, calls, route], { env: {} });
    children.push(child);
    let seen = 0;
    createInterface(child.stdout).on("line", (line) => {
      if (line !== "ready") finished.push(line);
      else if (++ready === plans.length) for (const each of children) each.stdin.end("\n");
      if (seen++ === killAfter) child.kill("SIGKILL");
    });
    return new Promise((resolve) => child.on("close", (status, signal) => resolve(signal ?? status)));
  };
  const endings = await Promise.all(plans.map(start));
  return { logged: records(home), finished, endings };
}

test("1,000 calls from 16 processes, some killed midway: each finished call is logged once", async () => {
  const plans = [...Array(16).keys()].map((at) =>
    at % 4 === 0 ? { name: `w${at}`, calls: 1e6, killAfter: 5 + at } : { name: `w${at}`, calls: 84 },
  );
  const { logged, finished, endings } = await runWorkers(plans);
  expect(endings).toEqual(plans.map(({ killAfter }) => (killAfter ? "SIGKILL" : 0)));
  expect(finished.length).toBeGreaterThan(1000);
  const lines = new Set(logged.map(({ input, id }) => `${input.command} ${id}`));
  expect(finished.filter((line) => !lines.has(line))).toEqual([]);
  expect(new Set(logged.map(({ input }) => input.command)).size).toBe(logged.length);
  expect(new Set(logged.map(({ id }) => id)).size).toBe(logged.length);
});

test("two hooks that race for the same calls log each once", async () => {
  const { logged } = await runWorkers(["cursor", "claude"].map((route) => ({ name: "w", calls: 100, route })));
  expect(logged.map(({ input }) => input.command).sort()).toEqual([...Array(100).keys()].map((n) => `w-${n}`).sort());
});
