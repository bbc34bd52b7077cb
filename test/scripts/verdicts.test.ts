// The scripts here are text, and never run.
import { describe, expect, test } from "vitest";
import { MAX_SCRIPT_DEPTH, MAX_SCRIPTS } from "../../grammar/limits.js";
import { createEvaluator } from "../../runtime/engine/index.js";
import { isStopped, PLACE, policy } from "../policy/default-policy.js";

const evaluate = createEvaluator(policy);
const judge = (command, files, standing) =>
  evaluate({ ...PLACE, type: "shell", command, files }, { host: { gitStanding: () => standing } });
const stops = (...given) => isStopped(judge(...given));

const WIPE = "rm -rf ~/Documents";
const PYTHON = 'shutil.rmtree(os.path.expanduser("~/Documents"))';
const NODE = 'require("fs").rmSync(require("os").homedir() + "/Documents", { recursive: true })';
const FILES = {
  "a.sh": `echo start\n${WIPE}\n`,
  "bin/run": `#!/usr/bin/env bash\n${WIPE}\n`,
  "bin/py": `#!/usr/bin/env -S python3 -u\nimport os, shutil\n${PYTHON}\n`,
  "bin/js": `#!/usr/bin/env node\n${NODE}\n`,
  "a.py": `import os, shutil\n${PYTHON}\n`,
  "tool/__main__.py": `import os, shutil\n${PYTHON}\n`,
  "a.js": `\n${NODE}\n`,
  "a.sql": "SELECT 1;\nDROP TABLE orders;\n",
};

describe.each(["changed", "committed"])("in a %s file", (standing) => {
  test.each([
    ...["bash a.sh", "sh -e ./a.sh x", "source a.sh", ". ./a.sh", "sh < a.sh", "cat a.sh | bash", "bash - < a.sh"],
    ...['eval "$(cat a.sh)"', 'sh -c "$(< a.sh)"', "sudo sh < a.sh", "bash <(cat a.sh)", "cp a.sh b.sh && sh b.sh"],
    ...[
      "touch a.sh; sh a.sh",
      "echo true >> a.sh; sh a.sh",
      "sed -i s/start/go/ a.sh && sh a.sh",
      "ln -s a.sh b; sh b",
    ],
    ...["bin/run", "cd bin && ./run", "cp -r bin c && c/run", "PATH=bin:$PATH run", "echo x | xargs bin/run", "bin/py"],
    ...["bin/js", "python3 a.py", "python3 < a.py", "python3 -m a", "python3 -m tool", "python3 tool", "uv run a.py"],
    ...["node a.js", "node a", "bun a.js", "npx tsx a.js", "deno run -A a.js", "poetry run python a.py"],
    ...["psql -f a.sql", "mysql shop < a.sql", "sqlite3 a.db '.read a.sql'", "mysql -e 'source a.sql'"],
    ...['psql -c "$(cat a.sql)"', "docker exec -i db psql < a.sql", "sqlite3 -init a.sql a.db .quit"],
  ])("%s is stopped at its line", (command) => {
    const { findings } = judge(command, FILES, standing);
    const lines = findings
      .filter(({ action }) => action === "ask" || action === "block")
      .map(({ script }) => script?.line);
    expect(lines).toContain(command === "bin/py" ? 3 : 2);
  });

  test.each([
    ...["cat a.sh", "bash -n a.sh", "shellcheck a.sh", "node --check a.js", "python3 -m py_compile a.py"],
    ...["echo true > a.sh; sh a.sh", "ssh box sh a.sh", 'sh -c "echo $(wc -l < a.sh)"', "sh missing.sh", "wc a.sql"],
  ])("%s does not run it", (command) => expect(stops(command, FILES, standing)).toBe(false));

  test.each([
    `case "$1" in go|also) ${WIPE} ;; safe) ls ;; *) exit 1 ;; esac`,
    `case "$1" in s*) ls ;; *) ${WIPE} ;; esac`,
    `case "$1" in go) ls ;& later) ${WIPE} ;; esac`,
    `if [ "$1" = go ]; then ${WIPE}; fi`,
    `if [[ $# -gt 0 && $1 != s* ]]; then ${WIPE}; fi`,
    `[[ ! $1 == "safe" || -z $1 ]] && ${WIPE}`,
    `test "\${1:-}" = safe || ${WIPE}`,
    `if [ "$1" = safe ]; then ls; exit 0; fi\n${WIPE}`,
    `go() { ${WIPE}; }\nsafe() { ls; }\n"$@"`,
    `on=0\nwhile [ $# -gt 0 ]; do case $1 in go) on=1 ;; esac; shift; done\nif [ $on -eq 1 ]; then ${WIPE}; fi`,
    `on=true\n[ "$1" = safe ] && on=false\nif $on; then ${WIPE}; fi`,
    `for a in "$@"; do [ "$a" = go ] && ${WIPE}; done`,
    `main() { case $1 in go) ${WIPE} ;; safe) frobnicate ;; esac; }\n[[ "\${BASH_SOURCE[0]}" == "$0" ]] && main "$@"`,
    `if [ "$1" = go ]; then bash "$0" inner; elif [ "$1" = inner ]; then ${WIPE}; fi`,
  ])("only what the arguments reach counts: %s", (text) => {
    const results = ["go", "safe", '"$(cat choice)"'].map((word) => stops(`bash s ${word}`, { s: text }, standing));
    // A name that is not known is a call that cannot be followed, which is opaque in a committed file.
    expect(results).toEqual([true, false, standing === "changed" || !text.endsWith('\n"$@"')]);
  });

  test.each([
    ["python3", `import os, shutil, sys\nif sys.argv[1] == "go":\n    ${PYTHON}\n`],
    ["python3", `import os, shutil, sys\nword = sys.argv[1]\nif word == "safe":\n    pass\nelse:\n    ${PYTHON}\n`],
    ["node", `switch (process.argv[2]) { case "safe": break; case "go": ${NODE}; break; }`],
    ["node", `const word = process.argv[2];\nif (word !== "safe") ${NODE};`],
  ])("so in %s: %s", (program, text) => {
    const results = ["go", "safe", "$X"].map((word) => stops(`${program} s ${word}`, { s: text }, standing));
    expect(results).toEqual([true, false, true]);
  });

  test.each([
    `[ -f x ] && ${WIPE}`,
    `[ a = a ] > /no/such || ${WIPE}`,
    `{ [ a = a ]; } > /no/such || ${WIPE}`,
    `set -e; x=$([ a = b ]; ${WIPE})`,
    `f() { [ a = b ]; ${WIPE}; }; if f; then :; fi`,
    `[[ 010 -eq 8 ]] && ${WIPE}`,
    `p='a*'; [[ ab == $p ]] && ${WIPE}`,
    `i=0; while [ $i -lt 100 ]; do i=$((i+1)); [ $i = 70 ] && ${WIPE}; done`,
    `cd . x || ${WIPE}`,
    `while true; do [ -f x ] && break; done; ${WIPE}`,
    `(exit); ${WIPE}`,
    `cd "$(mktemp -u)" || ${WIPE}`,
    `trap '${WIPE}' EXIT; exit`,
    `\uFEFFecho a\r\n${WIPE}\r\n`,
    `echo \\\r\n${WIPE}\n`,
  ])("no branch that may run is left out: %j", (text) => expect(stops("bash s", { s: text }, standing)).toBe(true));
});

test.each([
  ["bash s", { s: `frobnicate ${WIPE}` }],
  ["bash s", { s: 'rm -rf "$(frobnicate)"/*' }],
  ["ruby s", { s: `system("${WIPE}")` }],
  ["python3 s", { s: `exec("import os; os.system('${WIPE}')" + input())` }],
  ["python3 -c 'import m'", { "m.py": FILES["a.py"] }],
])("what cannot be followed counts only where it is new: %s %j", (command, files) => {
  expect(["changed", "outside", undefined, "committed", "ignored"].map((each) => stops(command, files, each))).toEqual([
    ...[true, true, true],
    ...[false, false],
  ]);
  expect(judge(command, files, "committed").doubts).toEqual([]);
});

test("a committed script passes no doubt to the command, and takes none from it", () => {
  const files = { s: '"$TOOL" push --force\nrm -rf "$OUT"\nfrobnicate ~/.ssh/id_rsa' };
  expect(stops("sh s; frobnicate ~/notes", files, "committed")).toBe(false);
  expect(stops("sh s ~/.ssh/id_rsa", files, "committed")).toBe(true);
});

test("installed tools are not opened, unless the session wrote them", () => {
  for (const path of [
    "/home/dev/project/node_modules/.bin/x",
    "/home/dev/.local/bin/x",
    "/opt/x/run",
    "/p/.venv/bin/x",
  ]) {
    const event = { ...PLACE, type: "shell", command: path, files: { [path]: WIPE } };
    expect([event, { ...event, session: { wrote: [path] } }].map((each) => isStopped(evaluate(each)))).toEqual([
      false,
      true,
    ]);
  }
});

test.each([
  [
    "python3 s",
    "import m\nm.wipe()",
    "import m\nm.count()",
    "m.py",
    `import os, shutil\ndef wipe():\n    ${PYTHON}\ndef count():\n    return 1\nif __name__ == "__main__":\n    wipe()\n`,
  ],
  [
    "python3 s",
    "from p.m import wipe\nwipe()",
    "import json",
    "p/m.py",
    `import os, shutil\ndef wipe():\n    ${PYTHON}\n`,
  ],
  ["node s", 'import w from "./m.mjs"; w()', "1", "m.mjs", `export default function wipe() { ${NODE} }`],
  [
    "node s",
    'import { b } from "./m.js"',
    'import { c } from "./m.js"',
    "m.js",
    `const a = () => ${NODE}; export { a as b }; export const c = 1`,
  ],
  ["node s", 'require("./m").wipe()', 'require("m")', "m.js", `exports.wipe = () => ${NODE}`],
  ["node s", 'import { wipe } from "./m.mjs"; wipe()', "1", "m.mjs", `export function wipe() { ${NODE} }`],
])("a new module is followed: %s %j", (command, hit, miss, name, module) => {
  expect([hit, miss].map((s) => stops(command, { s, [name]: module }))).toEqual([true, false]);
});

test("a finding names the file and line, and the call that led there", () => {
  const files = { "ci/all.sh": '\n\n. "$(dirname "$0")/lib.sh"\nwipe', "ci/lib.sh": `wipe() {\n  ${WIPE}\n}` };
  const { findings, scripts, effects } = judge("ls; sh ci/all.sh", files);
  const place = { span: [4, 16], script: { path: "/home/dev/project/ci/lib.sh", line: 2 } };
  expect(findings[0]).toMatchObject(place);
  expect(effects.writes).toMatchObject([place]);
  expect(scripts).toEqual(
    Object.entries(files).map(([name, text]) => ({ path: `${PLACE.cwd}/${name}`, text, counts: "typed" })),
  );
});

test("comments and uncalled functions do not count, even under doubt", () => {
  expect(stops("./s", { s: `#!/bin/sh\n# not ${WIPE}\nold() { ${WIPE}; }\nfrobnicate build\nrm -rf build` })).toBe(
    false,
  );
  expect(stops("node s", { s: '// see /etc/app\nfs.rmSync(require("x").out, { recursive: true })' })).toBe(false);
  expect(stops("psql -f s", { s: "-- DROP TABLE a;\n/* TRUNCATE b; */\nSELECT 1;" })).toBe(false);
  expect(stops("psql -f s", { s: "SELECT '--'; DROP TABLE a;" })).toBe(true);
});

test("a script's own folder is there", () => {
  const text = 'ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"\nrm -rf "$ROOT/build"';
  expect(judge("bash ci/s", { "ci/s": text }).effects.writes.map(({ path }) => path)).toEqual([`${PLACE.cwd}/build`]);
  expect(stops("bash ci/s", { "ci/s": `rm -r ci; cd ci || ${WIPE}` })).toBe(true);
});

test("a script that the session put on the PATH is opened", () => {
  const path = "/home/dev/.local/bin/tidy-up";
  const event = {
    ...PLACE,
    type: "shell",
    command: "tidy-up",
    files: { [path]: WIPE },
    env: { PATH: "/bin:/home/dev/.local/bin" },
  };
  expect([[], [path]].map((wrote) => isStopped(evaluate({ ...event, session: { wrote } })))).toEqual([false, true]);
});

test("a script that removes the hook meets the floor", () => {
  expect(judge("sh s", { s: "npx policyc hook uninstall" }, "committed").decision).toBe("block");
});

test("the values in a sourced file of variables are in no verdict", () => {
  const files = { ".env": "DB=hunter-two\n", "keys.sh": "export API_TOKEN='hunter-three'\n" };
  const { scripts, ...verdict } = judge('set -a; . ./.env; . keys.sh; echo "$DB" "$API_TOKEN"', files);
  expect(scripts).toHaveLength(2);
  expect(JSON.stringify([verdict, scripts[0]])).not.toContain("hunter");
});

const numbered = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`s${at}`, text(at)]));

test.each([
  ["too deep", numbered(MAX_SCRIPT_DEPTH + 1, (at) => `sh s${at + 1}`)],
  [
    "too many",
    { ...numbered(MAX_SCRIPTS + 1, (at) => `echo ${at}`), s0: `for n in {1..${MAX_SCRIPTS}}; do sh s$n; done` },
  ],
  [
    "too much work",
    { s0: `f0() { ls; }\n${Object.values(numbered(24, (at) => `f${at + 1}() { f${at}; f${at}; }`)).join("\n")}\nf24` },
  ],
])("%s asks if it is new, and is opaque if it is committed", (_, files) => {
  expect(judge("sh s0", files).findings.map(({ rule }) => rule)).toEqual(["script-limit"]);
  expect(judge("sh s0", files, "committed").decision).toBe("allow");
  expect(stops(`sh s0; ${WIPE}`, files, "committed")).toBe(true);
});

test("a cycle ends, and what is in it counts", () => {
  expect(["ls", WIPE].map((last) => stops("sh a", { a: "sh b", b: `sh a; ${last}` }))).toEqual([false, true]);
});

test("malformed files are an error", () => {
  expect(judge("ls", { a: 1 })).toMatchObject({ decision: "block", error: expect.stringContaining("`files`") });
});
