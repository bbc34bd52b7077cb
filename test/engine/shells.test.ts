import { expect, test } from "vitest";
import { createEvaluator } from "../../runtime/engine/index.js";
import { eventOf, policyOf } from "./support.js";

const examples = { match: [{ command: "echo >! a", shell: "zsh" }], pass: [{ command: "echo >! a", shell: "bash" }] };
const evaluate = createEvaluator(policyOf([{ fields: ["writes"], paths: ["./a"], examples }]));
const verdictOn = (command, shell) => evaluate(eventOf({ type: "shell", command, shell }));

test.each([
  ["echo >! a", undefined, "block"],
  ["echo >! a", null, "block"],
  ["echo >! a", "zsh", "block"],
  ["echo >! a", "bash", "allow"],
  ["Set-Content a 1", "powershell", "block"],
  ["copy b a", "cmd", "block"],
  ["dir", "cmd", "allow"],
])("%s under %s gives %s", (command, shell, decision) => {
  expect(verdictOn(command, shell)).toMatchObject({ decision });
  expect(verdictOn(command, shell).error).toBeUndefined();
});

test("a shell that is not known blocks", () =>
  expect(verdictOn("ls", "fish")).toMatchObject({
    decision: "block",
    error: expect.stringContaining("`shell` must be one of bash, zsh, powershell, cmd"),
  }));
