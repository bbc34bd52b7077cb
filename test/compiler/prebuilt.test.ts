import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseYaml } from "../../compiler/load/parse-yaml.js";
import { prebuiltRoots, prebuiltTranslation } from "../../compiler/prebuilt/defaults.js";
import { translatePattern } from "../../compiler/regex/translate.js";
import { compileValidator, prebuiltValidator } from "../../compiler/schema/validator.js";
import { SourceFile } from "../../compiler/source/file.js";
import { defaultsFolder, policyFilesIn } from "../../runtime/layers/index.js";

const FILES = policyFilesIn(defaultsFolder()).map((path) => new SourceFile("a.yaml", path, readFileSync(path, "utf8")));

const outline = (roots) =>
  JSON.stringify(roots, (key, it) => (key === "file" ? it.path : it instanceof Map ? [...it] : it));

test("the prebuilt defaults are what parsing gives, places too, and an edit sets them aside", () => {
  for (const file of FILES) {
    expect(outline(prebuiltRoots(file))).toBe(outline(parseYaml(file).roots));
    expect(prebuiltRoots(new SourceFile(file.name, file.path, `${file.text}#`))).toBeUndefined();
  }
});

test("their patterns are what translating gives", () => {
  const rules = FILES.flatMap(prebuiltRoots).flatMap((root) => root.list("rules"));
  const patterns = rules.flatMap((rule) => rule.list("patterns")).map(({ text }) => text);
  expect(patterns).not.toEqual([]);
  expect(patterns.map(prebuiltTranslation)).toEqual(patterns.map((text) => translatePattern(text)));
  expect(prebuiltTranslation("no default rule has this")).toBeUndefined();
});

test("the prebuilt validator finds what Ajv finds", () => {
  const policy = parse(`
    rules: [{ acton: block, fields: [write], commands: [{ program: 1 }] }, 7]
    programs: [{ names: [], operands: raed }]
    settings: { semantic_guard: { warn_threshold: 2 } }`);
  const [prebuilt, compiled] = [prebuiltValidator(), compileValidator()];
  expect([prebuilt(policy), compiled(policy)]).toEqual([false, false]);
  expect(prebuilt.errors).toEqual(compiled.errors);
});
