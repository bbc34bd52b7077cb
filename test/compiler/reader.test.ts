import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { diskReader, memoryReader } from "../../compiler/load/reader.js";
import { scratch } from "../support/cli.js";

const FILES = ["a.yaml", "b.json", "sub/a.yaml", "sub/deep/c.yaml"];

test.each([
  ["*.yaml", ["a.yaml"]],
  ["**/a.yaml", ["a.yaml", "sub/a.yaml"]],
  ["{a,b}.*", ["a.yaml", "b.json"]],
  ["[!a].*", ["b.json"]],
  ["sub/**", ["sub/a.yaml", "sub/deep/c.yaml"]],
  ["@(a|b).*", ["a.yaml", "b.json"]],
  ["s**.yaml", []],
])("%s finds the same files in memory as on disk", (glob, expected) => {
  const [disk, empty] = [scratch(), scratch()];
  for (const file of FILES) {
    mkdirSync(dirname(join(disk, file)), { recursive: true });
    writeFileSync(join(disk, file), "");
  }
  const memory = memoryReader(Object.fromEntries(FILES.map((file) => [file, ""])), { cwd: empty });
  expect(diskReader.glob(disk, glob).map((file) => relative(disk, file))).toEqual(expected);
  expect(memory.glob(empty, glob).map((file) => relative(empty, file))).toEqual(expected);
});
