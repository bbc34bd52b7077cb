import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEVELOPMENT_PROGRAMS } from "../../grammar/programs/development/index.js";
import { SYSTEM_PROGRAMS } from "../../grammar/programs/system/index.js";
import { modelsFile } from "../../runtime/hook/policy-cache.js";
import { storedModels } from "../../runtime/hook/start/stored-models.js";

const MODELS = [...SYSTEM_PROGRAMS, ...DEVELOPMENT_PROGRAMS];

function stored() {
  const bytes = readFileSync(modelsFile());
  let end = 0;
  return storedModels(
    MODELS.map(({ names }) => {
      const start = end;
      end = bytes.indexOf("\n", start) + 1;
      return [names, start, end];
    }),
  );
}

test.each([
  ["copied", (model) => ({ ...model })],
  ["read", (model) => model.operands],
  ["asked for a key", (model) => ["flags" in model]],
  ["asked for its own key", (model) => Object.hasOwn(model, "flags")],
])("a stored model that is %s is the same as its source", (_name, use) => {
  expect(stored().map(use)).toEqual(MODELS.map(use));
});
