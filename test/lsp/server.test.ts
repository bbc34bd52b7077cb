import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { policyc, scratch } from "../support/cli.js";
import { startEditor } from "./client.mjs";

const FILE = ".policyc/a.yaml";
const ALL = { range: { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } } };
const codes = (diagnostics) => diagnostics.map(({ code }) => code);
const has = (code) => (diagnostics) => codes(diagnostics).includes(code);
const none = (diagnostics) => diagnostics.length === 0;
const usesList = (id, list) => `rules:\n  - { id: ${id}, paths: [$${list}], examples: { match: [cat /k/a] } }\n`;

async function edit(files = {}, { home = scratch(), ...options } = {}) {
  const cwd = scratch({ ".git/HEAD": "", ...files });
  const editor = await startEditor({ cwd, home, ...options });
  onTestFinished(async () => expect(await editor.quit()).toBe(0));
  return { ...editor, cwd };
}

test("unsaved text gets what lint says of the same text, and closing clears it", async () => {
  const text = "lists: { idle: [a] }\nrules:\n  - { id: a, patterns: ['example.com'] }\n";
  const editor = await edit({ [FILE]: "rules: []\n" });
  const { stdout } = await policyc(["lint", "--format", "json"], { cwd: scratch({ [FILE]: text }) });
  const linted = JSON.parse(stdout).diagnostics.map(({ code, line, column }) => [code, line - 1, column - 1]);
  editor.type(FILE, text);
  const found = await editor.diagnostics(FILE, has("unused-list"));
  expect(found.map(({ code, range }) => [code, range.start.line, range.start.character])).toEqual(linted);
  editor.close(FILE);
  expect(await editor.diagnostics(FILE)).toEqual([]);
});

test("a nested layer sees the unsaved lists above it, and not its sibling's", async () => {
  const nested = "app/.policyc/b.yaml";
  const editor = await edit({ [FILE]: "rules: []\n", "other/.policyc/c.yaml": "lists: { keys: [/k/**] }\n" });
  editor.type(nested, usesList("b", "keys"));
  expect(codes(await editor.diagnostics(nested))).toEqual(["unknown-list"]);
  editor.type(FILE, "lists: { keys: [/k/**] }\n");
  await editor.diagnostics(nested, none);
  editor.close(FILE);
  await editor.diagnostics(nested, has("unknown-list"));
});

test("files in rules/, included, linked or in the user's layer are checked, and other YAML is not", async () => {
  const home = scratch({ ".policyc/policy/own.yaml": "rules: []\n" });
  const files = { [FILE]: "include: [../packs]\n", "packs/p.yaml": "", "real/l.yaml": "", "rules/r.yaml": "" };
  const editor = await edit(files, { home });
  symlinkSync(join(editor.cwd, "real/l.yaml"), join(editor.cwd, ".policyc/link.yaml"));
  const strangers = ["compose.yaml", "monitoring/rules/alerts.yaml"];
  for (const name of strangers) editor.type(name, "services: {}\n");
  const own = `${"../".repeat(editor.cwd.split("/").length)}${home}/.policyc/policy/own.yaml`;
  for (const name of ["rules/r.yaml", "packs/p.yaml", "real/l.yaml", own]) {
    editor.type(name, "rulez: []\n");
    expect(codes(await editor.diagnostics(name))).toEqual(["unknown-key"]);
  }
  expect(editor.published.filter(({ uri }) => strangers.map(editor.uriOf).includes(uri))).toEqual([]);
});

test.each([[["org", ".policyc", "--stdio"]], [["--organisation", "org"]]])(
  "layers can be named, as for lint: %j",
  async (args) => {
    const files = { "org/o.yaml": "lists: { keys: [/k/**] }\n", [FILE]: "rules: []\n" };
    const editor = await edit(files, { args });
    editor.type(FILE, usesList("a", "keys"));
    expect(await editor.diagnostics(FILE)).toEqual([]);
    editor.type("org/o.yaml", "lists: { renamed: [/k/**] }\n");
    await editor.diagnostics(FILE, has("unknown-list"));
    await editor.diagnostics("org/o.yaml", has("unused-list"));
  },
);

test.each([
  ["plain", "", "\n"],
  ["CRLF", "", "\r\n"],
  ["a byte-order mark", "\uFEFF", "\r\n"],
])("positions and fixes are right after astral characters, with %s", async (_, mark, end) => {
  const rule = (id) => `{ id: ${id}, title: "🙂🙂", patterns: ["\\bsudo"], examples: { match: ["sudo 🙂"] } }`;
  const text = `${mark}rules: [${rule("a")},${end}  ${rule("b")}]${end}`;
  const document = TextDocument.create("", "yaml", 1, text);
  const editor = await edit({}, { capabilities: { workspace: { workspaceEdit: { documentChanges: true } } } });
  editor.type(FILE, text);
  const found = await editor.diagnostics(FILE);
  expect(found.map(({ range }) => document.getText(range))).toEqual(["\\b", "\\b"]);

  const hover = await editor.ask("hover", FILE, { position: document.positionAt(text.indexOf("patterns")) });
  expect(document.getText(hover.range)).toBe("patterns");
  const hints = await editor.ask("inlayHint", FILE, ALL);
  expect(hints.map(({ position }) => text.slice(document.offsetAt(position) - 3).slice(0, 4))).toEqual([
    '🙂"]',
    '🙂"]',
  ]);

  const actions = await editor.ask("codeAction", FILE, { ...ALL, context: { diagnostics: [] } });
  const changes = actions.flatMap(({ edit }) => edit.documentChanges);
  expect(changes.map(({ textDocument }) => textDocument.version)).toEqual([1, 1]);
  const edits = changes.flatMap((change) => change.edits);
  expect(TextDocument.applyEdits(document, edits)).toBe(text.replaceAll('"\\bsudo"', "'\\bsudo'"));
});

test("text that nests without end is refused at each edit, and the server goes on", async () => {
  const editor = await edit();
  for (const opening of ["[", "{ a: ", "- "]) {
    editor.type(FILE, opening.repeat(5000));
    expect(await editor.ask("completion", FILE, { position: { line: 0, character: 4000 } })).toEqual([]);
    await editor.ask("inlayHint", FILE, ALL);
    expect(codes(await editor.diagnostics(FILE))).toEqual(["too-large"]);
  }
});

test("each example has its verdict beside it", async () => {
  const editor = await edit();
  const examples = "{ match: [cat /k/a, cat /j], pass: [ls, cat /k/b] }";
  editor.type(FILE, `rules:\n  - { id: a, action: block, paths: [/k/**], examples: ${examples} }\n`);
  const hints = await editor.ask("inlayHint", FILE, ALL);
  expect(hints.map(({ label }) => label)).toEqual(["✓ block", "✗ no match", "✓ no match", "✗ block"]);
});

test("a regex that stalls holds nothing up, and what it would have reported is dropped", async () => {
  const examples = Array.from({ length: 200 }, (_, n) => `${"a".repeat(60 + n)}!`);
  const editor = await edit();
  editor.type(FILE, `rules:\n  - { id: a, patterns: ['^(a+)+$'], examples: { match: [${examples}] } }\n`);
  await editor.diagnostics(FILE, has("exponential-regex"));
  const hints = editor.ask("inlayHint", FILE, ALL);
  const hover = await editor.ask("hover", FILE, { position: { line: 0, character: 1 } });
  expect(hover.contents.value).toBe("The rules.");

  editor.type("rules/other.yaml", "lists: { idle: [a] }\n");
  await editor.diagnostics("rules/other.yaml", has("unused-list"));

  editor.type(FILE, "lists: { idle: [a] }\n");
  expect(await hints).toEqual([]);
  await editor.diagnostics(FILE, has("unused-list"));
  const later = editor.published.filter(({ version }) => version === 2);
  expect(new Set(later.flatMap(({ diagnostics }) => codes(diagnostics)))).toEqual(new Set(["unused-list"]));
});
