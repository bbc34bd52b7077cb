import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compile } from "../../compiler/index.js";
import { MAX_DEPTH, MAX_FILE_BYTES } from "../../compiler/load/limits.js";
import { scratch } from "../support/cli.js";
import { compileTexts, policyOf, verdictOf } from "./support.js";

const CLEAN = `version: "1.0"
rules:
  - id: cafe
    severity: HIGH
    action: block
    fields: [writes]
    paths: ["~/café/**"]
    message: |
      Leave it.
      Ask first.
  - id: modes
    severity: HIGH
    commands: [{ program: chmod, args: ["0777"] }]
`;
const [HEAD, SECOND] = CLEAN.split(/(?= {2}- id: modes)/);
const DATA = {
  rules: [
    {
      id: "cafe",
      severity: "HIGH",
      action: "block",
      fields: ["writes"],
      paths: ["~/café/**"],
      message: "Leave it.\nAsk first.",
    },
    { id: "modes", severity: "HIGH", commands: [{ program: "chmod", args: ["0777"] }] },
  ],
};
const utf16 = (text) => Buffer.from(text, "utf16le");
const inFolder = (files, paths = ["my rules"]) => compile(paths, { cwd: scratch(files), defaults: false });

test.each([
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["lone CR", CLEAN.replaceAll("\n", "\r")],
  ["UTF-16LE", utf16(`\uFEFF${CLEAN}`)],
  ["UTF-16BE", utf16(`\uFEFF${CLEAN}`).swap16()],
  ["a real U+FFFD", `# \uFFFD\n${CLEAN}`],
  ["decomposed accents", CLEAN.normalize("NFD")],
  ["an unquoted version", CLEAN.replace('"1.0"', "1.0")],
  ["another case", CLEAN.replaceAll("HIGH", "high").replace("block", "Block")],
  ["lone values for lists", CLEAN.replace("[writes]", "writes").replace('["~/café/**"]', "~/café/**")],
  ["a number that YAML would change", CLEAN.replace('"0777"', "0777")],
  ["several documents", `---\n${HEAD}---\nrules:\n${SECOND}...\n`],
  ["anchors and merge keys", `x-base: &base { severity: HIGH }\n${CLEAN.replaceAll("severity: HIGH", "<<: *base")}`],
  ["empty sections", `${CLEAN}allowlists:\nsettings:\n`],
  ["JSON, with tabs", JSON.stringify(DATA, null, "\t")],
])("%s gives the policy of the clean file", (_, content) => {
  expect(policyOf(content)).toEqual(policyOf(CLEAN));
});

test.each([
  [".yml", { "my rules/a.yml": CLEAN }],
  [".YAML", { "my rules/a.YAML": CLEAN }],
  [".json", { "my rules/a.json": JSON.stringify(DATA) }],
  ["nested folders", { "my rules/a (1)/a.yaml": HEAD, "my rules/b [2]/b.yaml": `rules:\n${SECOND}` }],
  [
    "editors' leftovers",
    { "my rules/a.yaml": CLEAN, "my rules/._a.yaml": "\0", "my rules/a.yaml~": "{", "my rules/README.md": "#" },
  ],
  ["an include", { "my rules/a.yaml": `include: ../packs/*.yaml\nrules:\n${SECOND}`, "packs/p.yaml": HEAD }],
  [
    "an include that loops",
    { "my rules/a.yaml": `include: ../p.yaml\nrules:\n${SECOND}`, "p.yaml": `include: my rules\n${HEAD}` },
  ],
])("a folder with %s is read", (_, files) => {
  const ids = (policy) => policy.rules.toSorted((a, b) => a.id.localeCompare(b.id));
  expect(ids(inFolder(files).policy)).toEqual(policyOf(CLEAN).rules);
});

test("a link back to its own folder is followed once", () => {
  const cwd = scratch({ "rules/a.yaml": CLEAN });
  symlinkSync(".", join(cwd, "rules/again"));
  expect(compile("rules", { cwd, defaults: false }).policy).toEqual(policyOf(CLEAN));
});

test.each(["NFC", "NFD"])("a path with accents is matched in %s", (form) => {
  expect(verdictOf(policyOf(CLEAN), "touch ~/café/x".normalize(form)).decision).toBe("block");
});

const series = (length, item) => Array.from({ length }, (_, n) => item(n)).join(", ");
const bomb = Array.from({ length: 9 }, (_, n) => `x-${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");

test.each([
  ["Latin-1", Buffer.from(CLEAN, "latin1"), "bad-encoding", "encoding"],
  ["UTF-16 without a mark", utf16(CLEAN), "bad-encoding", "byte-order mark"],
  ["UTF-16 cut short", utf16(`\uFEFF${CLEAN}`).subarray(0, -1), "bad-encoding", "encoding"],
  ["tabs", CLEAN.replace("    action", "\taction"), "bad-yaml", "tab"],
  ["a no-break space", CLEAN.replace("action: ", "action:\u00A0"), "bad-yaml", "no-break"],
  ["a code fence", `\`\`\`yaml\n${CLEAN}\`\`\`\n`, "bad-yaml", "code fence"],
  ["a merge conflict", `<<<<<<< HEAD\n${CLEAN}=======\n>>>>>>> main\n`, "bad-yaml", "merge conflict"],
  ["a comment in JSON", `// ours\n${JSON.stringify(DATA, null, 2)}`, "bad-yaml", "comments"],
  ["a list at the top", "- id: a\n", "schema", "must be a map"],
  ["a file past the size limit", `#${"x".repeat(MAX_FILE_BYTES)}`, "too-large", "larger than 2 MiB"],
  ["aliases that multiply", `x-0: &a0 [x]\n${bomb}`, "too-large", "aliases repeat"],
  [
    "a long text under many aliases",
    `x-a: &a ${"a".repeat(100_000)}\nx-b: [${Array(300).fill("*a")}]`,
    "too-large",
    "aliases repeat",
  ],
  [
    "lists in too many lists",
    `lists: { ${series(100, (n) => `l${n}: [$l${n + 1}]`)}, l100: [/a] }`,
    "bad-list",
    "more than 64",
  ],
  [
    "a long list under many names",
    `lists: { all: [${series(1000, (n) => `a${n}`)}], ${series(201, (n) => `l${n}: [$all]`)} }`,
    "bad-list",
    "spliced entries",
  ],
  ["deep nesting", `x-a: ${"[".repeat(MAX_DEPTH + 1)}${"]".repeat(MAX_DEPTH + 1)}`, "too-large", "nest"],
  ["nesting that would exhaust the stack", `x-a: ${"[".repeat(50_000)}`, "too-large", "nest"],
])("%s is refused by name", (_, content, code, message) => {
  const { ok, diagnostics } = compileTexts(content);
  expect([ok, diagnostics[0]]).toMatchObject([false, { code, message: expect.stringContaining(message) }]);
});

const chainOf = (length) =>
  Object.fromEntries([
    ["my rules/a.yaml", "include: ../1.yaml"],
    ...Array.from({ length }, (_, n) => [`${n + 1}.yaml`, n + 1 < length ? `include: ${n + 2}.yaml` : CLEAN]),
  ]);

test("includes lead as deep as the limit, and a longer chain is refused at its file and line", () => {
  expect(inFolder(chainOf(MAX_DEPTH)).policy).toEqual(policyOf(CLEAN));
  expect(inFolder(chainOf(2000)).diagnostics).toMatchObject([
    { code: "bad-include", file: "64.yaml", line: 1, message: expect.stringContaining("more than 64") },
  ]);
});

test("one id given 15,000 times is a duplicate, not a stack overflow", () => {
  const { diagnostics } = compileTexts(`rules:\n${"- { id: a, paths: [/a] }\n".repeat(15_000)}`);
  expect(diagnostics[0].code).toBe("duplicate-id");
});

test.each([
  ["a file", "my rules/b.yaml", "gone.yaml", "rules: []"],
  ["a folder", "my rules/packs", "gone", "rules: []"],
  ["a loop", "my rules/loop", "loop", "rules: []"],
  ["an included file", "packs/b.yaml", "gone.yaml", "include: ../packs/b.yaml"],
  ["a file in an included folder", "packs/b.yaml", "gone.yaml", "include: ../packs"],
  ["a file that an included glob finds", "packs/b.yaml", "gone.yaml", "include: ../packs/*.yaml"],
])("a broken link in place of %s is named", (_, link, target, text) => {
  const cwd = scratch({ "my rules/a.yaml": text, "packs/a.yaml": CLEAN });
  symlinkSync(target, join(cwd, link));
  expect(() => compile("my rules", { cwd, defaults: false })).toThrow(join(cwd, link));
});

test.each([
  ["a missing path", {}, ["rules"], /no such file/],
  ["an empty path", {}, [""], /is empty/],
  ["no path", {}, [], /no rules/],
  ["a folder without policy files", { "rules/notes.txt": "" }, ["rules"], /holds no policy/],
  ["a file of comments", { "a.yaml": "# later\n" }, ["a.yaml"], /holds no policy/],
  ["a glob that finds nothing", { "a.yaml": CLEAN }, ["a.yaml", "*.yml"], /holds no policy/],
])("%s is an error, never an empty policy", (_, files, paths, message) => {
  expect(() => inFolder(files, paths)).toThrow(message);
});
