import { expect, test, vi } from "vitest";
import { analyze } from "../../grammar/index.js";
import { LANGUAGES } from "../../grammar/languages/index.js";

const read = vi.fn();
vi.spyOn(LANGUAGES.python, "read").mockImplementation(read);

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
  const found = analyzed("cd q && pypy -c 'one two'", (recorder) =>
    recorder.flow(recorder.read("key", "itself", [0, 3]), recorder.connect("https://x.example", [4, 7])),
  );
  expect(found.reads).toEqual([{ path: "/p/q/key", by: "python", span: [17, 20] }]);
  expect(found.net_dst).toMatchObject([{ host: "x.example", span: [21, 24] }]);
  expect([found.flows, found.doubts]).toEqual([["reads/0 net_dst/0"], []]);
});

test.each([
  ["a delete", "pypy -c x", (r) => r.change("delete", "/t/a", "tree")],
  ["a link", "pypy -c x; rm -r l/a", (r) => r.link("/p/l", "/t")],
  ["a written script", "pypy -c x; sh s", (r) => r.write("s", "itself", text("rm -r /t/a"))],
  ["a variable", "D=/t/a pypy -c x", (r) => r.change("delete", r.variable("D")[0].text, "tree")],
  ["an operand", "pypy -c x /t/a", (r) => r.change("delete", r.launch.operands[0].text, "tree")],
  ["words", "pypy -c x", (r) => r.run({ line: ["rm", "-r", "a"].map((word) => text(word)), folder: "/t" })],
  ["shell text", "pypy -c x", (r) => r.run({ line: text("rm -r $D"), variables: new Map([["D", text("/t/a")]]) })],
])("%s carries between the code and the shell", (_, command, reader) => {
  const { writes, doubts } = analyzed(command, reader);
  expect(writes).toContainEqual(expect.objectContaining({ path: "/t/a", op: "delete", tree: true }));
  expect(doubts).toEqual([]);
});

test.each([
  ["pypy -c 'one two'", (r) => r.read("\uFDD0", "itself", [4, 7]), "inline-code reads two"],
  ["echo x > m.py; pypy -c one", (r) => r.imports("./m", true, [0, 3]), "inline-code exec,reads,writes,net_dst one"],
  ['pypy -c "$X"', () => {}, 'dynamic-code exec,reads,writes,net_dst "$X"'],
  ["perl -e one", () => {}, "inline-code exec,reads,writes,net_dst one"],
])("%s is doubt", (command, reader, doubt) => {
  expect(analyzed(command, reader).doubts).toEqual([doubt]);
});
