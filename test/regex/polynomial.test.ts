import { expect, test } from "vitest";
import { polynomialCost } from "../../compiler/regex/polynomial.js";
import { translatePattern } from "../../compiler/regex/translate.js";

const { raw } = String;
const costOf = (text) => polynomialCost(translatePattern(text));

test.each([
  raw`tool\s+wipe`,
  "curl.*",
  "curl.{0,80}x",
  "^a.*b",
  raw`\b\w+=`,
  raw`(?<![a-z])[a-z]+=`,
  raw`git\s+(-\w+\s+)?push\b`,
])("%s is proved linear", (text) => {
  expect(costOf(text)).toEqual({ growth: "linear" });
});

test.each([
  "curl.*x",
  raw`\w+=`,
  raw`\s+$`,
  "^a.*b.*c",
  raw`\Ba+x`,
  "rm(?=.*-r)",
  raw`(?m)^\s*x`,
  "(ab)+c",
  "é+x",
  "^x.*y.*z$",
])("%s is shown to be polynomial", (text) => {
  expect(costOf(text)).toEqual({ growth: "polynomial", attack: expect.stringContaining(".repeat(") });
});

test.each([raw`^(\w+) \1`, "^(a|aa)+$", "^(a*)*$"])("%s is never called linear", (text) => {
  expect(costOf(text)?.growth).not.toBe("linear");
});
