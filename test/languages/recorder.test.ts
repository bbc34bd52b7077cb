import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { analyze } from "../../grammar/index.js";
import { LANGUAGES } from "../../grammar/languages/index.js";

const read = vi.fn();
const ruby = { role: "code", isRunBy: ({ program }) => program === "ruby", moduleSuffix: /\.rb$/, read };
beforeAll(() => void LANGUAGES.push(ruby));
afterAll(() => void LANGUAGES.pop());

const text = (text, sources = []) => ({ text, sources });

function analyzed(command, reader) {
  read.mockImplementation((_, recorder) => reader(recorder));
  const { effects, flows, doubts } = analyze(command, { cwd: "/p", home: "/h", shell: "bash" });
  return {
    ...effects,
    flows: flows.map(({ from, to, as }) => `${from} ${to}${as ? ` ${as}` : ""}`),
    doubts: doubts.map(({ reason, fields, text }) => `${reason} ${fields} ${text}`),
  };
}

test("a reader's effects start from the shell's folder, flow, and are placed in the command", () => {
  const found = analyzed("cd q && ruby -e 'one two'", (recorder) =>
    recorder.flow(recorder.read("key", "itself", [0, 3]), recorder.connect("https://x.example", [4, 7])),
  );
  expect(found.reads).toEqual([{ path: "/p/q/key", by: "ruby", span: [17, 20] }]);
  expect(found.net_dst).toMatchObject([{ host: "x.example", span: [21, 24] }]);
  expect([found.flows, found.doubts]).toEqual([["reads/0 net_dst/0"], []]);
});

test.each([
  ["a delete", "ruby -e x", (r) => r.change("delete", "/t/a", "tree")],
  ["a link", "ruby -e x; rm -r l/a", (r) => r.link("/p/l", "/t")],
  ["a written script", "ruby -e x; sh s", (r) => r.write("s", "itself", text("rm -r /t/a"))],
  ["a variable", "D=/t/a ruby -e x", (r) => r.change("delete", r.variable("D")[0].text, "tree")],
  ["an operand", "ruby -e x /t/a", (r) => r.change("delete", r.launch.operands[0].text, "tree")],
  ["words", "ruby -e x", (r) => r.run({ line: ["rm", "-r", "a"].map((word) => text(word)), folder: "/t" })],
  ["shell text", "ruby -e x", (r) => r.run({ line: text("rm -r $D"), variables: new Map([["D", text("/t/a")]]) })],
])("%s carries between the code and the shell", (_, command, reader) => {
  const { writes, doubts } = analyzed(command, reader);
  expect(writes).toContainEqual(expect.objectContaining({ path: "/t/a", op: "delete", tree: true }));
  expect(doubts).toEqual([]);
});

test.each([
  ["ruby -e 'one two'", (r) => r.read("\uFDD0", "itself", [4, 7]), "inline-code reads two"],
  ["echo x > m.rb; ruby -e one", (r) => r.imports("./m", true, [0, 3]), "inline-code exec,reads,writes,net_dst one"],
  ['ruby -e "$X"', () => {}, 'dynamic-code exec,reads,writes,net_dst "$X"'],
  ["perl -e one", () => {}, "inline-code exec,reads,writes,net_dst one"],
])("%s is doubt", (command, reader, doubt) => {
  expect(analyzed(command, reader).doubts).toEqual([doubt]);
});
