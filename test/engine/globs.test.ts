import { expect, test } from "vitest";
import { expandBraces } from "../../grammar/braces.js";
import { withLiveGlobs } from "../../grammar/effects/marks.js";
import { matchLengths } from "../../grammar/effects/pattern.js";

test.each([
  ["{a,b}{1,2}", "rule", ["a1", "a2", "b1", "b2"]],
  ["{a,{b,c}x,}", "rule", ["a", "bx", "cx", ""]],
  ["{a}{b,c", "rule", ["{a}{b,c"]],
  ["\\{a,b}", "rule", ["\\{a,b}"]],
  ["*.{ts}", "search", ["*.ts"]],
  ["src\\{a,{b}}", "search", ["src\\a", "src\\b"]],
])("the braces of %s, in a %s", (glob, dialect, texts) => expect(expandBraces(glob, dialect)).toEqual(texts));

test("too many alternatives are refused", () => {
  expect(expandBraces("{a,b}".repeat(10))).toHaveLength(1024);
  expect(() => expandBraces("{a,b}".repeat(11))).toThrow("more than 1024");
});

test.each([
  ["*.", "a.b.c", "start", [2, 4]],
  [".*", "a.b.c", "end", [2, 4]],
  ["[![:digit:]]?", "ab1", "start", [2]],
  ["[[:space:][:punct:]]*", "\n]", "start", [1, 2]],
  ["[]a]", "]", "start", [1]],
  ["[a-c]", "d", "start", []],
  ["[z-a]", "a", "start", undefined],
  ["[[:word:]]", "a", "start", undefined],
])("the shell's pattern %s on %j, from its %s", (pattern, text, side, lengths) => {
  expect(matchLengths(withLiveGlobs(pattern), text, side)).toEqual(lengths);
});
