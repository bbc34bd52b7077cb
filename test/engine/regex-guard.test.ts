import { expect, test } from "vitest";
import { regexGuard } from "../../runtime/regex-guard.js";
import { judgeOf } from "./support.js";

const summary = ({ decision, findings }) => `${decision} ${findings.map(({ rule }) => rule)}`;

const judge = judgeOf([
  { id: "slow", action: "log", fields: ["command"], patterns: ["ab.*ab.*ab.*c\\d"] },
  { id: "key", action: "ask", fields: ["reads"], paths: ["/k"] },
]);

/** Stands in for a slow machine: work that is no rule's regex, and takes this long. */
const resolveIn = (milliseconds) => () => {
  for (const end = performance.now() + milliseconds; performance.now() < end; );
  return [];
};

test("slow work that is no rule's regex changes no verdict", () => {
  const guard = regexGuard({ firstLookMs: 50 });
  expect(summary(judge("cat /k", { guard, resolve: resolveIn(120) }))).toBe("ask key");
});

test("a regex that runs away is stopped and named, however slow the work before it", () => {
  const guard = regexGuard({ firstLookMs: 50 });
  const verdict = judge(`cat /k; echo '${"ab".repeat(5000)}'`, { guard, resolve: resolveIn(120) });
  expect([summary(verdict), verdict.error]).toEqual(["block slow", expect.stringMatching(/^rule slow .*time limit/)]);
});

test.each([0, 100])("with %d ms left, the deadline blocks and blames no rule", (left) => {
  const guard = regexGuard({ firstLookMs: 50, timeLeftMs: () => left });
  const verdict = judge("cat /k", { guard, resolve: resolveIn(60_000) });
  expect([summary(verdict), verdict.error]).toEqual(["block error", expect.stringContaining("deadline")]);
});

test("the analysis is never stopped and begun again, however slow", () => {
  let times = 0;
  regexGuard({ firstLookMs: 10 })(() => {
    times++;
    resolveIn(60)();
  });
  expect(times).toBe(1);
});
