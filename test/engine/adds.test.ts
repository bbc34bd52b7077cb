import { expect, test } from "vitest";
import { writeFile } from "../../runtime/agents/mapping/files.js";
import { judgeOf, outcomeOf, table, tool, write } from "./support.js";

const rule = { paths: ["**/*.test.ts"], adds: [String.raw`\.skip\(`] };
const SKIPPED = "it.skip('a')\nit.only('b')\n";
const files = { "a.test.ts": SKIPPED };
const shell = (command) => ({ type: "shell", command, files });
const diff = (old, text) => `--- a/a.test.ts\n+++ b/a.test.ts\n@@ -1 +1 @@\n-${old}\n+${text}\n`;
const patches = { "skip.diff": diff("it(1)", "it.skip(1)") };
const edit = (old, text) => write("a.test.ts", { edits: [{ old, new: text }], files });

table("added text", rule, {
  found: [
    write("a.test.ts", { content: SKIPPED }),
    write("a.test.ts", { content: `${SKIPPED}it.skip('c')`, files }),
    edit("only", "skip"),
    edit("", "it.skip('c')"),
    "echo 'it.skip(1)' >> a.test.ts",
    "cat > a.test.ts <<'EOF'\nit.skip(1)\nEOF",
    "printf 'it.%s(1)' skip | tee -a a.test.ts",
    "{ printf it.sk; printf 'ip('; } > a.test.ts",
    "printf it.sk >> a.test.ts; printf 'ip(' >> a.test.ts",
    "echo 'it.skip(1)' > /tmp/x; cp /tmp/x a.test.ts",
    "sed -i 's/it(/it.skip(/' a.test.ts",
    `git apply <<'EOF'\n${diff("it(1)", "it.skip(1)")}EOF`,
    { type: "shell", command: "git apply skip.diff", files: patches },
    { type: "shell", command: "patch -p1 < skip.diff", files: patches },
    `python3 -c "open('a.test.ts', 'a').write('it.' + 'skip(1)')"`,
    `python3 -c "print('it.skip(1)', file=open('a.test.ts', 'a'))"`,
    `python3 -c "import json; json.dump('it.skip(1)', open('a.test.ts', 'w'))"`,
    `node -e "require('fs').appendFileSync('a.test.ts', 'it.skip(1)')"`,
    shell("echo \"it.skip('a')\" >> a.test.ts"),
    tool("mcp__fs__write", { path: "a.test.ts", text: "it.skip(1)" }),
  ],
  guessed: ["frob 'it.skip(1)' a.test.ts"],
  pass: [
    write("a.test.ts", { content: "it('a')" }),
    write("a.ts", { content: SKIPPED }),
    write("a.test.ts", { content: `${SKIPPED}it('c')`, files }),
    edit("it.skip('a')", "it.skip('renamed')"),
    edit("it.skip('a')", "it('a')"),
    shell(`cat > a.test.ts <<'EOF'\n${SKIPPED}it('c')\nEOF`),
    "echo 'it.skip(1)' > notes.md; echo 'it(1)' >> a.test.ts",
    "grep -F '.skip(' a.test.ts; echo ok | tee -a a.test.ts",
    "grep -F '.skip(' a.test.ts && rm a.test.ts",
    "frob a.test.ts",
    `git apply <<'EOF'\n${diff("it.skip(1)", "it.skip(2)")}EOF`,
    { type: "shell", command: "git apply --check skip.diff; git apply -R skip.diff", files: patches },
  ],
  tools: { mcp__fs__write: { writes: "path" } },
});

table(
  "alone, and by line",
  { adds: ["^debugger$"] },
  {
    found: [write("a.js", { content: "a\r\ndebugger\r\nb" }), "sed -i '1i debugger' a.js"],
    pass: [write("a.js", { content: "no debugger" })],
  },
);

table(
  "an exception covers each match",
  { adds: [String.raw`key-\w+`] },
  {
    found: ["echo 'key-sample key-real' > a", "sed -i s/a/key-sample/ a"],
    pass: ["printf 'a\nkey-sample\n' > a"],
    allowlists: [{ rule_ids: ["r"], adds: [String.raw`key-sample\b`], reason: "Not real." }],
  },
);

table(
  "or else each line",
  { fields: ["writes"], paths: ["./LOG"] },
  {
    found: ["printf '# a\nb' >> LOG", "rm LOG", "frob > LOG # a"],
    pass: ["printf '# a\n\n# b' >> LOG"],
    allowlists: [{ rule_ids: ["r"], adds: ["^#"], reason: "Comments." }],
  },
);

const patch = (...lines) =>
  ["*** Begin Patch", "*** Update File: a.test.ts", "@@", ...lines, "*** End Patch"].join("\n");
const judge = judgeOf([rule]);

test.each([
  [{ file_path: "a.test.ts", old_string: "it(", new_string: "it.skip(" }, "found"],
  [{ file_path: "a.test.ts", old_string: "it.skip(1", new_string: "it.skip(2" }, "pass"],
  [
    {
      file_path: "a.test.ts",
      edits: [
        { old_string: "a", new_string: "b" },
        { old_string: "c", new_string: ".skip(" },
      ],
    },
    "found",
  ],
  [patch("-it(1)", "+it.skip(1)"), "found"],
  [patch(" it.skip(0)", "-it.skip(1)", "+it.skip(2)"), "pass"],
])("a tool's input %j", (input, outcome) => {
  expect(writeFile(input, "/p").map((event) => outcomeOf(judge(event)))).toEqual([outcome]);
});
