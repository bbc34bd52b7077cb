import { expect, test } from "vitest";
import { mostTelling } from "../../runtime/engine/telling.js";

const finding = (rule, rest = {}) => ({ rule, action: "block", severity: "HIGH", fallback: false, ...rest });
const told = (...findings) => {
  const { shown, more } = mostTelling(findings);
  return [shown.map(({ rule }) => rule).join(" "), more];
};

test("what decides comes first, then what was found, then what is most severe", () => {
  const critical = { severity: "CRITICAL" };
  expect(
    told(
      finding("observed", { ...critical, observed: true }),
      finding("asks", { ...critical, action: "ask" }),
      finding("guessed", { ...critical, fallback: true }),
      finding("high"),
      finding("critical", critical),
    ),
  ).toEqual(["critical high guessed", 2]);
});

test("a rule is told once, and equals keep their order", () => {
  expect(told(finding("b"), finding("a"), finding("b", { action: "ask" }))).toEqual(["b a", 0]);
});
