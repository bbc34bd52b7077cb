import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { writeOutput } from "../../compiler/emit/output.js";
import { compile } from "../../compiler/index.js";
import { publishedSchema } from "../../compiler/schema/publish.js";
import { ROOT, run, scratch, writeFiles } from "../support/cli.js";
import { policycInProcess } from "../support/in-process.js";
import { compileTexts, eventOf, project, readTree, verdictOf } from "./support.js";

const RULES = `defaults: false
settings: { on_doubt: { dynamic-code: ask } }
programs: { stash: { operands: write } }
rules:
  - { id: profile, action: block, floor: true, fields: [writes], paths: ["~/.bashrc"], examples: { match: [tee ~/.bashrc] } }
  - { id: "10", action: ask, patterns: ['\\bsudo\\b'] }
  - { id: constructor, hosts: [metadata] }
`;
const OVERLAY = "rules: [{ id: profile, action: warn, paths: [~/.zshrc] }]";
const EVENTS = ["stash ~/.bashrc", "sudo tee ~/.zshrc", 'eval "$X"', "curl 169.254.169.254", "ls", "'"].map(eventOf);
const plain = (value) => JSON.parse(JSON.stringify(value));

function built(files, paths, options = {}) {
  const cwd = project(files);
  const compilation = compile(paths, { cwd, ...options });
  writeOutput(join(cwd, "generated"), compilation.files);
  return { cwd, ...compilation };
}

async function printed(cwd, script) {
  const { stdout, stderr } = await run(process.execPath, ["--input-type=module", "-e", script], { cwd });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("the modules, and a matcher alone, give the verdicts of the policy in memory", async () => {
  const { cwd, policy } = built({ "a.yaml": RULES, "b.yaml": OVERLAY }, ["a.yaml", "b.yaml"]);
  const result = await printed(
    cwd,
    `import { evaluate, matchers } from "./generated/index.js";
     import { match, rule } from "./generated/matchers/profile.js";
     import rules from "./generated/default-policy-rules.js";
     const events = ${JSON.stringify(EVENTS)};
     const verdicts = events.map((event) => evaluate(event));
     console.log(JSON.stringify({ verdicts, alone: events.map((event) => match(event)), ids: Object.keys(matchers), rule, rules }));`,
  );
  const verdicts = plain(EVENTS.map((event) => verdictOf(policy, event)));
  expect(verdicts.map(({ decision }) => decision)).toEqual(["block", "ask", "ask", "warn", "allow", "allow"]);
  expect(result.verdicts).toEqual(verdicts);
  expect(result.alone).toEqual(verdicts.map(({ findings }) => findings.filter(({ rule }) => rule === "profile")));
  expect(result.ids).toEqual(["10", "profile", "constructor"]);
  expect(result.rule).toMatchObject({ id: "profile", action: "block" });
  expect(result.rules[0]).toMatchObject({
    id: "profile",
    action: "block",
    fields: ["writes"],
    floor: true,
    source: "b.yaml",
  });
});

test("the standalone module runs with nothing but the language", () => {
  const { files, policy } = built({ "a.yaml": RULES, "b.yaml": OVERLAY }, ["a.yaml", "b.yaml"], { standalone: true });
  expect([...files.keys()]).toEqual(["index.d.ts", "index.js"]);
  // As a script, any import is a syntax error; and a new context has no `process`, `Buffer` or `require`.
  const script = `"use strict";${files.get("index.js").replace(/^export const/gm, "const")};({ evaluate, matchers })`;
  const { evaluate, matchers } = runInContext(script, createContext({}));
  expect(plain(EVENTS.map((event) => evaluate(event)))).toEqual(plain(EVENTS.map((event) => verdictOf(policy, event))));
  for (const command of ["python3 -c \"open('/h/.profile', 'w')\"", "node -e \"fs.rmSync('/h/.profile')\""])
    expect(plain(evaluate({ type: "shell", command }).doubts)).toEqual([]);
  expect(matchers.profile.match(EVENTS[0])).toMatchObject([{ rule: "profile", action: "block" }]);
});

test("both kinds of output type-check, and the standalone types fit the engine's", async () => {
  const { cwd } = built({ "a.yaml": RULES }, "a.yaml");
  writeOutput(join(cwd, "alone"), compile("a.yaml", { cwd, standalone: true }).files);
  const paths = { "policyc/engine": [join(ROOT, "runtime/engine/index.ts")] };
  writeFiles(cwd, {
    "tsconfig.json": JSON.stringify({
      compilerOptions: {
        strict: true,
        noUncheckedIndexedAccess: true,
        noEmit: true,
        module: "nodenext",
        types: [],
        paths,
      },
      files: ["use.ts"],
    }),
    "use.ts": `import * as alone from "./alone/index.js";
      import { rules } from "./generated/default-policy-rules.js";
      import { evaluate, matchers, type RuleId } from "./generated/index.js";
      import { match } from "./generated/matchers/profile.js";
      export const fits: [typeof alone.evaluate, typeof alone.matchers] = [evaluate, matchers];
      export const ids: RuleId[] = rules.map(({ id }) => id);
      export const evidence: string | undefined = match({ type: "shell", command: "ls" })[0]?.evidence;
      // @ts-expect-error
      export const wrong: RuleId = "no-such-rule";`,
  });
  const { stdout, status } = await run(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { cwd });
  expect([stdout, status]).toEqual(["", 0]);
});

test.each([false, true])("no text in a rule changes the code (standalone: %s)", async (standalone) => {
  const text = '"\'`${globalThis.hit = 1}*/\n\u2028\u202E</script><!--\\"; globalThis.hit = 1; //';
  const policyText = JSON.stringify({
    defaults: false,
    tools: { ["__proto__"]: { writes: text } },
    rules: [
      {
        id: "a",
        title: text,
        category: text,
        message: text,
        tags: [text],
        commands: [{ program: "x", env: { ["__proto__"]: "1", [text]: "1" } }],
      },
    ],
  });
  const name = "r/*/\nglobalThis.hit = 1; `.json";
  const { cwd, policy, files } = built({ [name]: policyText }, "r", { standalone });
  const script = `import { matchers } from "./generated/index.js";
    console.log(JSON.stringify([JSON.stringify(matchers.a.rule), "hit" in globalThis]));`;
  expect(await printed(cwd, script)).toEqual([JSON.stringify(policy.rules[0]), false]);
  expect(policy.rules[0].title).toBe(text);
  expect(Object.keys(policy.rules[0].commands[0].env)).toContain("__proto__");
  for (const [path, code] of files) if (path.endsWith(".js")) expect(code).not.toMatch(/<\/script|\u202E/);
});

test("ids that differ only in punctuation, or that JavaScript reserves, can stand together", async () => {
  const ids = ["a-b", "a_b", "a.b", "a--b", "class", "default", "index", "models", "toString"];
  const { cwd } = built(
    { "a.json": JSON.stringify({ defaults: false, rules: ids.map((id) => ({ id, paths: ["/a"] })) }) },
    "a.json",
  );
  const script = `import { evaluate } from "./generated/index.js";
    console.log(JSON.stringify(evaluate({ type: "file_read", path: "/a" }).findings.map(({ rule }) => rule)));`;
  expect(await printed(cwd, script)).toEqual(ids);
});

test("builds in two places are the same, byte for byte", () => {
  const [first, second] = [1, 2].map(() => readTree(join(built({ "r/a.yaml": RULES }, "r").cwd, "generated")));
  expect(first).toEqual(second);
});

test("stale files go, and other files stay", () => {
  const { cwd, files } = built({ "a.yaml": RULES }, "a.yaml");
  const out = join(cwd, "generated");
  const theirs = { "notes.md": "x", "matchers/mine.js": "x", "matchers/copy.js": files.get("matchers/profile.js") };
  writeFiles(out, { ...theirs, "index.js": "damaged" });
  const next = compileTexts("rules: [{ id: other, paths: [/a] }]").files;
  writeOutput(out, next);
  expect(readTree(out)).toEqual({ ...Object.fromEntries(next), ...theirs });
});

test("a file that policyc did not write is never replaced", () => {
  const out = scratch({ "index.js": "mine" });
  expect(() => writeOutput(out, compileTexts(RULES).files)).toThrow(/index\.js was not generated by policyc/);
  expect(readTree(out)).toEqual({ "index.js": "mine" });
});

test.each([
  ["a folder in a file's place", (out) => mkdirSync(join(out, "index.js")), "index.js"],
  ["a file in a folder's place", (out) => writeFiles(out, { matchers: "" }), "matchers"],
])("%s leaves the old output whole", (_, obstruct, name) => {
  const out = join(built({ "a.yaml": RULES }, "a.yaml").cwd, "generated");
  rmSync(join(out, name), { recursive: true });
  obstruct(out);
  const before = readTree(out);
  expect(() => writeOutput(out, compileTexts("rules: [{ id: other, paths: [/a] }]").files)).toThrow(name);
  expect(readTree(out)).toEqual(before);
});

test("build, --check and test follow a rule through its edits", async () => {
  const cwd = project({ ".policyc/a.yaml": RULES, "rules/ignored.yaml": "{" });
  const cli = (...args) => policycInProcess([...args, "--no-defaults"], { cwd });
  expect(await cli("build")).toMatchObject({ status: 0, stderr: "" });
  expect(await cli("build", "--check")).toMatchObject({ status: 0 });
  expect(await cli("test")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 of 1 example passed") });
  const before = readTree(join(cwd, "generated"));

  writeFiles(cwd, { ".policyc/a.yaml": RULES.replace("metadata", "private") });
  expect(await cli("build", "--check")).toMatchObject({ status: 1, stderr: expect.stringContaining("constructor.js") });
  writeFiles(cwd, { ".policyc/a.yaml": RULES.replace("tee ~/.bashrc", "ls") });
  expect(await cli("test")).toMatchObject({ status: 1, stdout: expect.stringContaining("0 of 1 example passed") });
  expect(await cli("build")).toMatchObject({ status: 1, stderr: expect.stringContaining(".policyc/a.yaml:5:") });
  expect(readTree(join(cwd, "generated"))).toEqual(before);
});

test("a first build says what would keep its output from being imported", async () => {
  const cwd = scratch({ "rules/a.yaml": RULES, "package.json": '{ "type": "commonjs" }', "generated/mine.js": "" });
  expect((await policycInProcess(["build", "--no-defaults"], { cwd })).stderr).toMatch(
    /--standalone[\s\S]*"type": "module"/,
  );
});

test("in a CommonJS project, output that has a folder to itself can be imported", async () => {
  const cwd = project({ "rules/a.yaml": RULES, "package.json": '{ "type": "commonjs" }' });
  expect(await policycInProcess(["build"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(await policycInProcess(["build", "--check"], { cwd })).toMatchObject({ status: 0 });
  const script = 'import { rules } from "./generated/default-policy-rules.js"; console.log(rules.length)';
  expect(await printed(cwd, script)).toBe(3);
});

const validate = new Ajv({ strictTypes: false, inlineRefs: false, code: { optimize: false } }).compile(
  publishedSchema(),
);

test.each([
  [RULES, true],
  [
    "version: 1.0\nrules: [{ id: a, severity: high, paths: /a, commands: { program: chmod, args: [777, [a, b]] } }]",
    true,
  ],
  [
    "programs: [{ names: x, flags: [{ names: -C, value: data }, { names: -o, value: { as: write, under: -C, after: a, local: true } }] }]",
    true,
  ],
  ["rules: [{ id: a, paths: [/a], acton: block }]", false],
  ["rules: [{ id: a, fields: [write], paths: [/a] }]", false],
  ["rules: [{ paths: [/a] }]", false],
  ["programs: { x: { operands: raed } }", false],
])("the editors' schema and the compiler agree on %j", (text, valid) => {
  expect([validate(parse(text)), compileTexts(text).ok]).toEqual([valid, valid]);
});
