import { expect, test } from "vitest";
import { compile, lint } from "../../compiler/index.js";
import { scratch } from "../support/cli.js";

test("only a layer's own file drops the defaults, and lint says so of a pack", async () => {
  const cwd = scratch({ "team.yaml": "include: [pack.yaml]", "pack.yaml": "defaults: false" });
  const idsOf = (file) => compile(file, { cwd }).policy.rules.map(({ id }) => id);
  expect(idsOf("team.yaml")).toContain("git-reset-hard");
  expect(idsOf("pack.yaml")).toEqual([]);
  expect((await lint("team.yaml", { cwd })).diagnostics).toMatchObject([
    { code: "ignored-setting", file: "pack.yaml" },
  ]);
});
