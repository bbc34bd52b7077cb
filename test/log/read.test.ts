import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendToLog, logFileNames, readLog } from "../../runtime/log/index.js";
import { scratch } from "../support/cli.js";
import { commands, entry, records } from "./support.js";

const logPath = (home) => join(home, "log", logFileNames(home).at(-1));

function follower(home) {
  const from = {};
  return () =>
    [...readLog(home, { from: { ...from } })].map(({ record, file, position }) => {
      from[file] = position;
      return record.input.command;
    });
}

test("a home without a log reads as empty", () => {
  expect(records(join(scratch(), "none"))).toEqual([]);
});

test("a reader goes on where it stopped, through rotation", () => {
  const home = scratch();
  const next = follower(home);
  const add = (...names) => {
    for (const name of names) appendToLog(entry(name), { home, settings: { log: { max_file_mb: 0.0004 } } });
  };
  add("é1");
  expect(next()).toEqual(["é1"]);
  add("2", "3", "4", "5");
  expect(logFileNames(home)).toHaveLength(3);
  expect(next()).toEqual(["2", "3", "4", "5"]);
  expect(next()).toEqual([]);
});

test("a file that was deleted and begun again is read from its start", () => {
  const home = scratch();
  const next = follower(home);
  appendToLog(entry("old"), { home });
  next();
  rmSync(logPath(home));
  for (const name of ["new", "newer"]) appendToLog(entry(name), { home });
  expect(next()).toEqual(["new", "newer"]);
});

test("a line that is still being written waits for its end", () => {
  const home = scratch();
  const next = follower(home);
  appendToLog(entry("first"), { home });
  const line = readFileSync(logPath(home), "utf8").replaceAll("first", "second");
  appendFileSync(logPath(home), line.slice(0, 40));
  expect(next()).toEqual(["first"]);
  appendFileSync(logPath(home), line.slice(40));
  expect(next()).toEqual(["second"]);
});

test("unknown keys are kept, and lines that are no records are reported", () => {
  const home = scratch();
  const record = appendToLog(entry("ls"), { home });
  const lines = [{ ...record, later: 1 }, { v: 2 }, null, { ...record, events: [null] }].map((it) =>
    JSON.stringify(it),
  );
  appendFileSync(logPath(home), `{"v":1,"i\n\n${lines.join("\r\n")}\n`);
  const skipped = [];
  const read = [...readLog(home, { onSkip: ({ reason }) => skipped.push(reason) })];
  expect(read.map((line) => line.record.later)).toEqual([undefined, 1]);
  expect(skipped).toEqual(["damaged", "newer", "damaged", "damaged"]);
});

test("lines longer than a read are whole, across files", () => {
  const home = scratch();
  const long = ["é ", "ü ", "漢 "].map((word) => word.repeat(60_000));
  for (const [day, command] of long.entries()) appendToLog(entry(command), { home, time: new Date(day * 43_200_000) });
  expect(commands(home)).toEqual(long);
});
