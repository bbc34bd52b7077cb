import { expect, test } from "vitest";
import { guessesOf } from "../../runtime/engine/guesses/list.js";
import { createEvaluator, createMatcher } from "../../runtime/engine/index.js";
import { matchesByFallbackAlone } from "../../runtime/engine/probe.js";
import { timeLimit } from "../../runtime/time-limit.js";
import { eventOf, judgeOf, policyOf } from "./support.js";

const on = (name, keys) => ({ id: name, fields: ["writes"], paths: [`/${name}`], ...keys });
const graded = judgeOf([
  ...["log", "warn", "ask", "block"].map((action) => on(action, { action })),
  on("watch", { mode: "observe" }),
  on("off", { enabled: false }),
]);
const summary = ({ decision, findings }) => [decision, ...findings.map(({ rule }) => rule)].join(" ");

test.each([
  ["touch /off", "allow"],
  ["touch /log /watch", "allow log watch"],
  ["touch /warn /log", "warn log warn"],
  ["touch /ask /warn", "ask warn ask"],
  ["touch /block /ask /block", "block ask block"],
  ["", "allow"],
])("%j gives %s", (command, expected) => {
  expect(summary(graded(command))).toBe(expected);
});

test("a finding by fallback names the part in doubt, and one in an effect comes first", () => {
  const common = { rule: "ask", title: "R", severity: "HIGH", action: "ask", field: "writes", evidence: "/ask" };
  expect(graded('ls /ask; touch "$OUT"').findings).toEqual([
    { ...common, fallback: true, doubt: expect.stringContaining("$OUT"), span: [3, 7] },
  ]);
  expect(graded("mystery /ask").findings).toMatchObject([{ fallback: true, doubt: "mystery /ask" }]);
  expect(graded("mystery /ask; touch /ask").findings).toEqual([{ ...common, fallback: false, span: [20, 24] }]);
});

test.each([
  ['touch "$X"', "ask a"],
  ['cat "$X"', "allow"],
  ["mystery", "allow"],
  ['eval "$X"', "block on-doubt"],
  ['touch /a "$X"', "ask a a"],
])("with on_doubt, %j gives %s", (command, expected) => {
  const rule = on("a", { action: "warn", on_doubt: { "unresolved-word": "ask" } });
  const judge = judgeOf([rule], { settings: { on_doubt: { "dynamic-code": "block" } } });
  expect(summary(judge(command))).toBe(expected);
});

test.each([
  ["too long", `echo ${"a".repeat(300_000)}`],
  ["too deep", `${"echo $(".repeat(60)}ls${")".repeat(60)}`],
  [
    "too much to guess from",
    `${Array.from({ length: 60 }, (_, n) => `(cd /d${n}; ls);`).join("")} mystery ${Array.from({ length: 20_000 }, (_, n) => `w${n}`).join(" ")}`,
  ],
])("a command that is %s is blocked", (_, command) => {
  expect(summary(graded(command))).toBe("block limit");
});

test.each([
  [null, "must be an object"],
  ["ls", "must be an object"],
  [{ command: "ls" }, "`type` must be one of"],
  [{ type: "constructor" }, "`type` must be one of"],
  [{ type: "shell" }, "needs a `command`"],
  [{ type: "shell", command: ["ls"] }, "needs a `command`"],
  [{ type: "file_read", path: "" }, "needs a `path`"],
  [{ type: "file_write", path: "a", op: "erase" }, "`op` must be"],
  [{ type: "network", url: 1 }, "needs a `url`"],
  [{ type: "shell", command: "ls", cwd: 1 }, "`cwd` must be text"],
  [{ type: "shell", command: "ls", time: "soon" }, "`time` must be"],
])("the malformed event %j blocks", (event, error) => {
  const policy = policyOf([on("a")]);
  expect(createEvaluator(policy)(event)).toMatchObject({ decision: "block", error: expect.stringContaining(error) });
  expect(createMatcher(policy.rules)(event)).toMatchObject([{ action: "block" }]);
});

test("an overrun blocks and names the rule, and the evaluator goes on working", () => {
  const judge = judgeOf([on("a"), { id: "slow", action: "log", fields: ["command"], patterns: ["ab.*ab.*ab.*c\\d"] }]);
  expect(judge("ls").decision).toBe("allow");
  const verdict = judge(`echo '${"ab".repeat(5000)}'`, { guard: timeLimit(700) });
  expect(summary(verdict)).toBe("block slow");
  expect(verdict.error).toBe("rule slow could not be checked: the time limit of 700 ms was passed");
  expect(summary(judge("touch /a"))).toBe("block a");
});

test("a resolver that throws blocks", () => {
  const resolve = () => {
    throw new Error("the disk is gone");
  };
  expect(graded({ type: "file_write", path: "a" }, { resolve })).toMatchObject({
    decision: "block",
    error: "the disk is gone",
  });
  expect(graded("touch a", { resolve }).decision).toBe("block");
});

test("each rule sees the command through its own set of models", () => {
  const plain = policyOf([on("a")]);
  const modelled = policyOf([on("b")], { programs: [{ names: ["touch"], operands: "data" }] });
  const rules = [...modelled.rules, { ...plain.rules[0], models: 1 }];
  const verdict = createEvaluator({ ...modelled, rules, models: [modelled.models[0], plain.models[0]] })(
    eventOf("touch /a /b"),
  );
  expect(summary(verdict)).toBe("block a");
  expect(verdict.effects.writes).toEqual([]);
});

test("a policy of another format is refused", () => {
  expect(() => createEvaluator({ format: 2, rules: [], models: [] })).toThrow("build it again");
});

test.each([
  ["touch /a", true],
  ["cd / && touch a", true],
  ["touch /{a,b}", false],
])("by fallback alone, %j matches: %s", (command, expected) => {
  const { rules, models } = policyOf([on("a")]);
  expect(matchesByFallbackAlone(rules[0], eventOf(command), models)).toBe(expected);
});

test("guesses are listed only where there is doubt", () => {
  expect(guessesOf(eventOf("cat a"))).toEqual({ exec: [], reads: [], writes: [], net_dst: [] });
  const { exec, reads, net_dst } = guessesOf(eventOf("mystery curl https://example.com ~/a"));
  expect(exec.map(({ program }) => program)).toEqual(["curl"]);
  expect(reads).toContainEqual({ path: "/h/a", by: "mystery", may: true, span: [33, 36] });
  expect(net_dst).toMatchObject([{ host: "example.com", port: 443, may: true }]);
});

test("many rules that ask about the same guessed calls spend the budget for them once", () => {
  const from = (n) => ({ fields: ["exec"], commands: [{ program: "git", args: [`x${n}`] }] });
  const rules = Array.from({ length: 10 }, (_, n) => ({
    id: `r${n}`,
    fields: ["net_dst"],
    hosts: ["public"],
    from: from(n),
  }));
  expect(judgeOf(rules)(`mystery http://ok.example ${"git a ".repeat(200)}`)).toMatchObject({ decision: "allow" });
});

test("two spellings of a guessed path take one of the resolver's turns", () => {
  const words = Array.from({ length: 130 }, (_, n) => `w${n} ./w${n}`).join(" ");
  const resolve = (path) => (path === "/p/link" ? ["/h/key"] : []);
  expect(judgeOf([{ fields: ["reads"], paths: ["~/key"] }])(`mystery ${words} link`, { resolve }).decision).toBe(
    "block",
  );
});
