import { expect, test } from "vitest";
import { analyze } from "../../grammar/index.js";
import { createMatcher } from "../../runtime/engine/index.js";

const linked = (from, to) => (path) => (path === from ? [to] : []);
const resolve = linked("/p/link", "/vault/key");
const other = linked("/p/other", "/vault/key");
const match = createMatcher([
  { id: "vault", action: "block", eventTypes: ["shell", "file_read"], fields: ["reads"], paths: ["/vault/**"] },
]);

test.each([
  ["an effect", { type: "shell", command: "cat link" }],
  ["a guess", { type: "shell", command: "mystery link" }],
  ["a file event", { type: "file_read", path: "link" }],
])("the host follows a link for %s", (_, event) => {
  const count = (options) => match({ ...event, cwd: "/p" }, options).length;
  expect([{}, { host: {} }, { host: { resolve: other } }].map(count)).toEqual([0, 0, 0]);
  expect([{ host: { resolve } }, { resolve }].map(count)).toEqual([1, 1]);
  expect(count({ resolve, host: { resolve: other } })).toBe(1);
  expect(count({ resolve: other, host: { resolve } })).toBe(1);
});

test("analyze takes a host too", () => {
  const { effects } = analyze("cat link", { cwd: "/p", host: { resolve } });
  expect(effects.reads.map(({ path }) => path)).toEqual(["/p/link", "/vault/key"]);
});
