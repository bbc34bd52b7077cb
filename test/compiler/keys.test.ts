import { expect, test } from "vitest";
import { KEY_NAMES } from "../../compiler/keys/matchers.js";
import { KEY_TESTS } from "../../runtime/engine/keys/index.js";
import { compileTexts, policyOf, verdictOf } from "./support.js";

test("each key has a descriptor and a run-time test", () => {
  expect(KEY_NAMES.toSorted()).toEqual(Object.keys(KEY_TESTS).sort());
});

const LISTS = "lists: { none: [] }\n";

test.each([
  ["paths: [/etc/hosts]", []],
  ["paths: [$none]", []],
  ["add_patterns: [x]", []],
  ["when: x", []],
  ["pattern_groups: { a: [x] }, condition: a", []],
  ["fields: [reads]", []],
  ["paths: []", ["warning unknown-rule"]],
  ["patterns: []", ["warning unknown-rule"]],
  ["by: [cat]", ["warning unknown-rule"]],
  ["title: Off", ["warning unknown-rule"]],
])("a disabled entry with %s is a rule of its own only if that says what to match", (keys, expected) => {
  const { diagnostics } = compileTexts(`${LISTS}rules: [{ id: a, enabled: false, ${keys} }]`);
  const found = diagnostics.filter(({ severity }) => severity !== "notice");
  expect(found.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
});

test.each([
  ["by: [tee]", "allow"],
  ["paths: [$none, /etc/hosts], by: [$none, tee]", "allow"],
  ['paths: [/etc/hosts], by: ["!$none"]', "allow"],
  ["paths: [$none], by: [tee]", "block"],
  ["hosts: [$none], ops: [write]", "block"],
  ["commands: [$none], by: [tee]", "block"],
  ["paths: [/etc/hosts], by: [$none]", "block"],
  ['paths: [/etc/hosts], by: [$none, "!cp"]', "block"],
])("an empty list never widens an allowlist entry: %s", (keys, decision) => {
  const rule = 'rules: [{ id: etc, action: block, fields: [writes], paths: ["/etc/**"] }]';
  const policy = policyOf(`${LISTS}${rule}\nallowlists: [{ rule_ids: [etc], ${keys} }]`);
  expect(verdictOf(policy, "tee /etc/hosts").decision).toBe(decision);
});
