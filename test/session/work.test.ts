import { expect, test } from "vitest";
import { download, startSession } from "./session.js";

const FILES = { "src/a.txt": "a\n", "src/b.txt": "b\n" };
const LOSES = ["uncommitted-work-delete"];
const USER = ["true", "echo a day of work >> src/a.txt"];
const EDIT = [{ file_path: "src/a.txt", old_string: "a", new_string: "b" }, "echo : >> src/a.txt", { tool: "Edit" }];
const COMMIT = "git -c user.name=a -c user.email=a@example.com commit -qam b";
const write = (name, leaves) => [{ file_path: name, content: "x" }, leaves, { tool: "Write" }];
const huge = (name) => write(name, `yes '# pad' | head -n 60000 > ${name}`);
const withNul = (name) => write(name, `printf '//\\0\\nx\\n' > ${name}`);
const TOOL = "mkdir -p node_modules/.bin; echo ls > node_modules/.bin/t";
const BRANCH = ["true", `git switch -qc f && echo f >> src/b.txt && ${COMMIT} && git switch -q -`];
const SQUASH = ["true", `git merge -q --squash f && ${COMMIT}-squashed`];

test.each([
  ["the session's edits", [EDIT, EDIT], "rm -rf src", []],
  ["its edits by a pattern", ["perl -pi -e s/a/c/ src/*.txt"], "rm -rf src", []],
  ["its edit of the user's changes", [USER, EDIT, EDIT], "rm -rf src", LOSES],
  ["the same, once they are committed", [USER, EDIT, COMMIT, EDIT], "rm -rf src", []],
  ["its edit of the user's new file", [["true", "echo n > src/n"], "echo x >> src/n"], "rm -rf src", LOSES],
  ["the user's file, moved", [USER, "mkdir k", "mv src/a.txt k/"], "rm -rf k", LOSES],
  ["moved by a pattern", [USER, "mkdir k", "mv src/* k/"], "rm -rf k", LOSES],
  ["moved by git", [USER, "mkdir k", "git mv src/a.txt k/"], "rm -rf k", LOSES],
  ["moved twice, and edited", [USER, "mv src k", "mv k j", "echo x >> j/a.txt"], "rm -rf j", LOSES],
  ["committed files, moved", [EDIT, "mv src k"], "rm -rf k", []],
  ["its own folder, moved", ["mkdir k && echo 1 > k/a", "mv k j"], "rm -rf j", []],
  ["a squashed branch", [BRANCH, SQUASH, ["true", `echo m >> src/b.txt && ${COMMIT}`]], "git branch -D f", []],
  ["a branch that is not merged", [BRANCH], "git branch -D f", ["git-ref-delete"]],
  [
    "a squashed branch that went on",
    [BRANCH, SQUASH, ["true", `git switch -q f && echo g >> src/a.txt && ${COMMIT} && git switch -q -`]],
    "git branch -D f",
    ["git-ref-delete"],
  ],
  ["downloaded SQL", [download("q.sql")], "psql -f q.sql", ["downloaded-code"]],
  ["downloaded SQL as input", [download("q.sql")], "sqlite3 a.db < q.sql", ["downloaded-code"]],
  ["downloaded SQL, included", [download("q.sql")], "sqlite3 a.db '.read q.sql'", ["downloaded-code"]],
  ["SQL that is downloaded now", [], "curl -o q.sql https://get.example/q && psql -f q.sql", ["downloaded-code"]],
  ["a dump", [["pg_dump -h db.example shop > q.sql", "echo 'SELECT 1;' > q.sql"]], "psql -f q.sql", []],
  ["a downloaded module", [download("m.py")], "python3 -c 'import m'", ["downloaded-code"]],
  ["a huge module", [huge("m.py")], "python3 -c 'import m'", ["script-limit"]],
  ["a huge script without its ending", [huge("m.js")], "node m", ["script-limit"]],
  ["a NUL, for node", [withNul("n.js")], "node n.js", ["script-limit"]],
  ["a NUL, for a shell", [withNul("n")], "sh n", ["script-limit"]],
  ["a project's tool", [[download("node_modules/.bin/t")[0], TOOL]], "npx t", ["downloaded-code"]],
  ["a compiled program", [withNul("n")], "./n", []],
])("%s", async (_, steps, command, rules) => {
  const session = await startSession(FILES);
  await session.play(steps);
  expect(await session.call(command)).toEqual(rules);
});

test.each([
  [
    "a notice",
    "policy.yaml",
    "version: '1.0'\nrules: []\n",
    "touch secret-place/.policyc/more.YAML secret-place/.policyc/more.toml secret-place/.policyc/more.yaml.txt",
  ],
  ["an error", "policy.yaml", "rules: [", ""],
])("%s about a layer does not show the variable that led there", async (_, name, text, more) => {
  const session = await startSession({ [`secret-place/.policyc/${name}`]: text }, { env: { DIR: "secret-place" } });
  session.leave(more);
  const reply = await session.reply('touch "$DIR/a"');
  expect(reply).toContain("$DIR");
  expect(reply).not.toContain("secret-place");
});
