import { expect, test } from "vitest";
import { answerFor } from "../../runtime/agents/reply.js";

const finding = (more) => ({ rule: "r", title: "T", action: "block", field: "writes", evidence: "/a", ...more });
const linesFor = (findings) => answerFor({ decision: "block", findings }).reason.split("\n").slice(1);

const PLAIN = "Rule r (T), on writes: /a.";

test.each([
  ["a rule's advice", [{ message: "Do this.\n" }], [`${PLAIN} Do this.`]],
  ["a rule once", [{}, { evidence: "/b" }], [PLAIN]],
  ["only the rules that decided", [{ rule: "w", action: "warn" }, { rule: "o", observed: true }, {}], [PLAIN]],
  ["the part in doubt", [{ fallback: true, doubt: "$X" }], [expect.stringMatching(/followed: \$X\..*on its own/)]],
  ["evidence as text", [{ evidence: "a\n\u001b[2J" }], ["Rule r (T), on writes: a\\n\\u001b[2J."]],
  ["long evidence in short", [{ evidence: `${"a".repeat(199)}😀` }], [`Rule r (T), on writes: ${"a".repeat(199)}….`]],
])("the reason gives %s", (_name, findings, lines) => {
  expect(linesFor(findings.map(finding))).toEqual(lines);
});

test("past three rules, the rest are counted", () => {
  expect(linesFor([..."abcdefg"].map((rule) => finding({ rule }))).slice(3)).toEqual(["4 more rules match."]);
});
