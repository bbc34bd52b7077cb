import fc from "fast-check";
import { check } from "recheck";
import { expect, test } from "vitest";
import { ambiguitiesOf } from "../../compiler/regex/ambiguity.js";
import { exponentialAttack } from "../../compiler/regex/exponential.js";
import { translatePattern } from "../../compiler/regex/translate.js";
import { policyc, scratch } from "../support/cli.js";

const { raw } = String;

test.each([
  ["(a+)+$", true],
  [raw`^(\w+\s*)+;`, true],
  [raw`^git(\s+-\S+|\s+\S+)*\s+push`, true],
  ["^(a|aa)+$", true],
  ["^(a|a){1,100}$", true],
  ["((?:a?|b?)c)+d", true],
  ["(?=(a+)+b)", true],
  ["(?=.*z)x(a|a)*y", true],
  [raw`(x)(\1|x)+y`, true],
  [raw`(\w+\s)+;`, false],
  [raw`(\s+\S+)*\s+push`, false],
  [raw`\b(\w+\b\s*)+;`, false],
  ["^(a|ab)+$", false],
  ["(?:a++)+b", false],
  ["curl.*x.*y", false],
])("%s takes exponential time: %s", (pattern, exponential) => {
  expect(exponentialAttack(translatePattern(pattern)) !== undefined).toBe(exponential);
});

test("a repeat is ambiguous just where recheck proves exponential time", async () => {
  const { regex } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("a", "b", "c", "[ab]"),
      fc.array(tie("regex"), { minLength: 1, maxLength: 2 }).map((choices) => `(?:${choices.join("|")})`),
    ),
    regex: fc
      .array(fc.tuple(tie("atom"), fc.constantFrom("", "", "", "+", "{2}")), { minLength: 1, maxLength: 2 })
      .map((parts) => parts.flat().join("")),
  }));
  const found = [];
  for (const body of fc.sample(regex, { seed: 1, numRuns: 40 })) {
    const source = `^(?:${body})*$`;
    const { complexity } = await check(source, "", { checker: "automaton", maxRecallStringSize: 0, recallTimeout: -1 });
    if (!complexity) continue;
    found.push(complexity.type === "exponential");
    expect(ambiguitiesOf({ source, flags: "" }).length > 0, source).toBe(found.at(-1));
  }
  expect(new Set(found).size).toBe(2);
});

test.each(["build", "lint"])("%s refuses a regex whose choices overlap", async (command) => {
  const cwd = scratch({ "p.yaml": raw`rules: [{ id: push, patterns: ['^git(\s+-\S+|\s+\S+)*\s+push'] }]` });
  const { status, stdout, stderr } = await policyc([command, "p.yaml"], { cwd });
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('slow on  "git" + " -a".repeat(40)')]);
});
