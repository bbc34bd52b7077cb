import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadPolicy } from "../../compiler/policy/load.js";
import { withQuery } from "../../runtime/audit/query/read-only.js";
import { CATEGORIES } from "../../runtime/judge/answers.js";
import { ROOT, scratch } from "../support/cli.js";
import { audit, homeWith, sinkLines } from "./support.js";

const page = (name) => readFileSync(join(ROOT, "docs", name), "utf8");

test.each(["judge.md", "audit.md"])("the settings in %s load", (name) => {
  const folder = scratch({ "a.yaml": /```yaml\n(.*?)```/s.exec(page(name))[1] });
  expect(loadPolicy({ rules: [folder], defaults: false }).settings.semantic_guard.provider).toMatch(/openai|claude/);
});

test("the manual names each key and category of a record, and its queries give rows", async () => {
  const home = homeWith([{ command: "risk 0.9", findings: [{ rule: "r", action: "log", evidence: "risk" }] }]);
  await audit(home, { guard: { audit: { capture: "full" } } });
  const names = [...Object.keys(JSON.parse(sinkLines(home)[0])), ...CATEGORIES];
  expect(names.filter((name) => !page("audit.md").includes(`\`${name}\``))).toEqual([]);

  const counts = [];
  for (const [, sql] of page("audit.md").matchAll(/^policyc query "(.*)"$/gm)) {
    await withQuery(home, sql, async ({ rows }) => void counts.push([...rows].length));
  }
  expect(counts).toEqual([1, 1]);
});
