import { expect, onTestFinished, test, vi } from "vitest";
import { POLICY_FORMAT } from "../../runtime/engine/compiled.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import { evaluateCall } from "../../runtime/hook/evaluate.js";

test.each([
  [2, "allow"],
  [3, "block"],
])("%d events of ten seconds each share one deadline: %s", (count, decision) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  const evaluator = createEvaluator({ format: POLICY_FORMAT, rules: [], models: [] });
  const evaluate = (...call) => {
    const verdict = evaluator(...call);
    vi.advanceTimersByTime(10_000);
    return verdict;
  };
  const events = Array(count).fill({ type: "tool" });
  expect(evaluateCall(events, [{ evaluate, workspace: "/p" }], "/h")).toMatchObject({
    decision,
    findings: decision === "block" ? [{ evidence: expect.stringContaining("deadline") }] : [],
  });
});
