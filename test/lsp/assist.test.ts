import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { RULE_KEYS } from "../../compiler/keys/index.js";
import { complete, definitions, hover } from "../../workbench/lsp/assist.js";
import { OpenFiles } from "../../workbench/lsp/open-files.js";
import { Projects } from "../../workbench/lsp/projects.js";
import { scratch } from "../support/cli.js";

const OTHERS = {
  ".policyc/b.yaml":
    "lists:\n  keys: [/k/**, /j]\n  vcs: [git]\nprograms: [{ names: [shipit], switches: --yolo, subcommands: [{ names: [now] }] }]\n",
  "packs/p.yaml": "include: [q.yaml]\nrules:\n  - { id: packed, paths: [/p], title: '![x](http://x) <b>\\e' }\n",
  "packs/q.yaml": "rules: []\n",
};

/** `‸` is the cursor. */
function at(marked, files = OTHERS) {
  const path = join(scratch({ ".git/HEAD": "", ...files }), ".policyc/a.yaml");
  const document = TextDocument.create(pathToFileURL(path).href, "yaml", 1, marked.replace("‸", ""));
  const open = new OpenFiles(new Projects({ paths: [], defaults: true }));
  open.update([document]);
  return [open.byUri.get(document.uri), document.positionAt(marked.indexOf("‸"))];
}

const rule = (keys) => `rules:\n  - id: a\n    ${keys}\n    action: ask\n`;
const labels = (text) => complete(...at(text)).map(({ label }) => label);

test.each([
  ["‸", "rules", "id"],
  [rule("‸"), "severity", "action"],
  [rule("sev‸"), "severity", "rules"],
  [rule("sev‸").replaceAll("\n", "\r\n"), "severity", "rules"],
  [`${rule("sev‸")}  - id: "b\n`, "severity", "rules"],
  [`rules: []\n---\n${rule("sev‸")}`, "severity", "rules"],
  ["rules:\n  - ‸", "id", "rules"],
  ["rules:\n  id: a\n  ‸", "paths", "id"],
  ["rules: [{ id: a, ‸ }]", "paths", "id"],
  ['{ "rules": [{ "id": "a", "pa‸" }] }', "paths", "id"],
  [rule("examples:\n      ‸"), "match", "paths"],
  [rule("examples:\n      ‸").replaceAll("\n", "\r"), "match", "paths"],
  [rule("commands: [{ program: [{ toString: a }, git], args: [‸] }]"), "push", "--force"],
  [rule("from:\n      ‸"), "as", "examples"],
  [rule("where:\n      git.‸"), "git.branch", "paths"],
  [rule("where: { git.loses_work: ‸"), "true", "ask"],
  [rule("where: { cwd: [$‸"), "$keys", "true"],
  [rule("examples: { match: [{ command: ls, facts: { ‸"), "git.remote", "command"],
  [rule("severity: ‸"), "HIGH", "ask"],
  [rule("floor: t‸"), "true", "ask"],
  [rule("ops: [delete, ‸"), "chmod", "true"],
  [rule("hosts: [‸]"), "private", "git"],
  [rule("paths: [$‸"), "$keys", "git"],
  [rule('paths: ["!$‸'), "!$temp", "$temp"],
  [`${rule("paths: [$‸")}lists:\n  below: [a]\n`, "$below", "git"],
  [rule("by: ‸"), "curl", "push"],
  [rule("commands: [{ program: ‸"), "shipit", "push"],
  [rule("commands: [{ program: shipit, args: [‸"), "now", "push"],
  [rule("commands: [{ program: shipit, flags: [--‸] }]"), "--yolo", "--force"],
  [rule("commands:\n      - program: git\n        args: [pu‸"), "push", "--force"],
  [rule("commands: [{ program: $vcs, args: [[push, ‸]] }]"), "reset", "--force"],
  [rule("commands: [{ program: git, args: [stash, ‸] }]"), "drop", "rebase"],
  [rule("commands: [{ flags: [[-f, --‸]], program: git, args: [push] }]"), "--force-with-lease", "--hard"],
  [rule("commands: [{ program: git, args: push, except: [{ flags: [‸] }] }]"), "--dry-run", "--hard"],
  [rule("commands: [{ program: curl, values: { ‸ } }]"), "--output", "--silent"],
  ["lists:\n  l:\n    - { program: git, args: [‸] }", "push", "curl"],
  ["programs:\n  mine:\n    ‸", "switches", "paths"],
  ["settings:\n  packs: [‸]", "payments", "git"],
  ["rules:\n  - id: ‸", "disk-format", "x"],
  ["rules: [{ id: mine, paths: /a }]\nallowlists:\n  - rule_ids: [‸", "mine", "git"],
])("%j offers %s, and not %s", (text, offered, withheld) => {
  const found = labels(text);
  expect(found).toContain(offered);
  expect(found).not.toContain(withheld);
});

test.each([rule("# sev‸"), rule("patterns: [$‸]"), rule("from: ‸"), rule("message: |\n      sev‸"), "rules:\n  -‸"])(
  "%j offers nothing",
  (text) => expect(labels(text)).toEqual([]),
);

test("every rule key is offered with its description, and so is each key beneath one", () => {
  const described = (text) =>
    Object.fromEntries(complete(...at(text)).map(({ label, documentation }) => [label, documentation?.value]));
  const offered = described(rule("‸"));
  for (const { name, schema } of RULE_KEYS) {
    expect(offered[name]).toContain(schema.description);
    const beneath = schema.properties ? described(rule(`${name}:\n      ‸`)) : {};
    for (const [key, { description }] of Object.entries(schema.properties ?? {})) {
      expect(beneath[key]).toContain(description);
    }
  }
});

test.each([
  ["ru‸", "rules", "rules: "],
  ["\uFEFFru‸", "rules", "\uFEFFrules: "],
  [rule("se‸v: LOW"), "severity", rule("severity: LOW")],
  [rule("paths: ['🙂', '!$k‸']"), "!$keys", rule("paths: ['🙂', '!$keys']")],
  [rule("by: [‸]"), "[", rule('by: ["["]')],
])("in a new policy or an old one, %j takes %s", (text, label, result) => {
  const [open, position] = at(text, text.includes("$") ? OTHERS : {});
  const { textEdit } = complete(open, position).find((item) => item.label === label);
  expect(TextDocument.applyEdits(open.document, [textEdit])).toBe(result);
});

test.each([
  [rule("sev‸erity: LOW"), "MEDIUM if left out."],
  [rule("where: { git.br‸anch: main }"), "For a push"],
  [rule("mode: obs‸erve"), "lets the call pass"],
  [rule("paths: [$ke‸ys"), "b.yaml:2\n\n/k/**\n/j"],
  [rule("commands: [{ program: ‸git }]"), "Subcommands: "],
  [rule("commands: [{ program: git, args: [pu‸sh] }]"), "--force"],
  [rule("commands: [{ program: curl, flags: [-‸o] }]"), "a file that is created or changed"],
  ["programs: [{ names: [a], operands: del‸ete }]", "a file that is removed"],
  ["rules: [{ id: disk-‸format, action: ask }]", "A default rule"],
  ["include: ../packs/p.yaml\nrules: [{ id: pac‸ked, action: ask }]", "![x](http://x) <b>"],
])("hovering in %j says %j, as plain text", (text, said) => {
  expect(hover(...at(text)).contents).toEqual({ kind: "plaintext", value: expect.stringContaining(said) });
});

test.each([
  [rule("paths: [$ke‸ys]"), [["b.yaml", "keys"]]],
  [`${rule("paths: ['!$ke‸ys']")}  - id: [\n`, [["b.yaml", "keys"]]],
  [`# 🙂\r\n${rule("paths: [$o‸wn")}lists: { "🙂": [], own: [a] }`, [["a.yaml", "own"]]],
  ["rules: [{ id: disk-‸format, action: ask }]", [[expect.not.stringMatching(/^a\.yaml/), "disk-format"]]],
  ["include: ../packs/p.yaml\nrules: [{ id: pac‸ked, action: ask }]", [["p.yaml", "packed"]]],
  ["include: [../packs/‸p.yaml]", [["p.yaml", ""]]],
  ["rules: [{ id: o‸wn, paths: [/a] }]", []],
  [rule("paths: [$te‸mp]"), []],
])("the definition in %j is %j", (text, expected) => {
  const [open, position] = at(text);
  const found = definitions(open, position, () => undefined).map(({ uri, range }) => {
    const path = fileURLToPath(uri);
    const target = path === open.path ? open.document : TextDocument.create(uri, "", 0, readFileSync(path, "utf8"));
    return [basename(path), target.getText(range)];
  });
  expect(found).toEqual(expected);
});
