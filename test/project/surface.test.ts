// promised-surface.txt holds what the manual of release 0.1.0 shows. No test writes it, and `vitest -u` cannot.
// To take a line out is to break users' programs, and needs an upgrade step in the changelog.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createProgram } from "../../cli/program.js";
import { FAULTS } from "../../compiler/lint/catalog.js";
import { publishedSchema } from "../../compiler/schema/publish.js";
import * as surface from "./surface.js";

const PROMISED = readFileSync(new URL("promised-surface.txt", import.meta.url), "utf8")
  .trimEnd()
  .split("\n");

function missingFrom(lines, kind = "") {
  const present = new Set(lines);
  return PROMISED.filter((line) => line.startsWith(kind) && !present.has(line));
}

test("all that the first release's manual shows is still there", async () => {
  const place = await surface.usedWorkspace();
  const lines = [
    await surface.exportLines(),
    surface.commandLines(createProgram()),
    surface.policyLines(publishedSchema()),
    surface.lintLines(FAULTS),
    surface.ciLines(),
    await surface.jsonLines(place),
    await surface.generatedLines(place),
  ];
  expect(missingFrom(lines.flat())).toEqual([]);
});

test("a planted removal of a flag is found", () => {
  const program = createProgram();
  const lint = program.commands.find((command) => command.name() === "lint");
  lint.options = lint.options.filter(({ long }) => long !== "--strict");
  expect(missingFrom(surface.commandLines(program), "command")).toEqual(["command policyc lint --strict"]);
});

test("a planted removal of a policy key is found", () => {
  const schema = JSON.parse(JSON.stringify(publishedSchema(), (key, value) => (key === "floor" ? undefined : value)));
  expect(missingFrom(surface.policyLines(schema), "policy")).toEqual(["policy .rules.floor"]);
});

test("a planted change to a JSON key's type is found", () => {
  const lines = surface.shapeLines({ decision: 3 }, "json check ");
  expect(missingFrom(lines, "json check .decision")).toEqual(["json check .decision: string"]);
});

test.each(surface.commandsOf(createProgram()))("%s --help has examples", (_, command) => {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  expect(help).toMatch(/^Examples?:\n.*policyc /m);
});
