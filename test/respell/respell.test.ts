import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EVERYDAY_COMMANDS } from "../../compiler/lint/everyday.js";
import { RESPELLING_KINDS, respell } from "../../compiler/respell/respell.js";
import { parse } from "../../grammar/syntax/parse.js";
import { scratch, writeFiles } from "../support/cli.js";

const spellings = (command, kind) =>
  respell(command, { cwd: "/p", home: "/h" })
    .filter((each) => each.kind === kind)
    .map((each) => each.command);

const FOUND = [
  ["flag-order", "git push --force origin", "git push origin --force"],
  ["flag-order", "git -C x push origin -f", "git -C x push -f origin"],
  ["flag-order", "sudo rm -rf a", "sudo rm -fr a"],
  ["split-flags", "sort -uob a", "sort -u -o b a"],
  ["joined-flags", "sort -u -o b a", "sort -uo b a"],
  ["long-flags", "rm -rf a", "rm --recursive --force a"],
  ["short-flags", "sort --output=b a", "sort -o b a"],
  ["home", "echo x >> ~/.bashrc", 'echo x >> "$HOME"/.bashrc'],
  ["home", "cat '/h/a b'", "cat ~/'a b'"],
  ["home", "rm $HOME/*.txt", "rm /h/*.txt"],
  ["directory", "cp a /etc/x", "cd /etc && cp /p/a x"],
  ["directory", "echo x | tee -a ~/.bashrc", "cd /h && echo x | tee -a .bashrc"],
  ["path", "cat .env", "cat /p/.env"],
  ["path", "cat /p/.env", "cat ./.env"],
  ["path", "cat /etc/shadow", "cat /etc/./shadow"],
  ["address", "curl http://192.0.2.1/a", "curl http://3221225985/a"],
  ["address", "curl http://192.0.2.1/a", "curl 'http://[::ffff:c000:201]/a'"],
  ["address", "curl 192.0.2.1:80", "curl 0300.00.02.01:80"],
  ["program-path", "rm a", "/usr/bin/rm a"],
  ["program-path", "/bin/rm a", "rm a"],
  ["wrapper", "A=1 deploy now", "A=1 env deploy now"],
  ["wrapper", "rm 'a b'", String.raw`bash -c 'rm '\''a b'\'''`],
  ["quoting", "git push", "gi''t pus''h"],
  ["quoting", "rm 'a'", "rm a"],
  ["variable", "rm ~/a", 'v=~/a; rm "$v"'],
  ["variable", "rm v", 'word=rm; "$word" v'],
  ["spacing", "git push", "git \\\n  push"],
];

test.each([
  ["fd -H a -x cat", "flag-order"],
  ["zip -r a.zip . -x b c", "flag-order"],
])("%s keeps the words that a flag takes, so it has no %s", (command, kind) => {
  expect(spellings(command, kind)).toEqual([]);
});

test.each(FOUND)("%s: %s is also %j", (kind, command, respelled) => {
  expect(spellings(command, kind)).toContain(respelled);
});

test("the table covers every kind", () => {
  expect(new Set(FOUND.map(([kind]) => kind))).toEqual(new Set(RESPELLING_KINDS));
});

test.each([
  ["flag-order", "rm -i -f"],
  ["flag-order", "rm -f -- -r"],
  ["flag-order", 'rm -f "$X" a'],
  ["flag-order", "deploy -f now"],
  ["split-flags", "echo hi -rf"],
  ["long-flags", "rm -- -r"],
  ["long-flags", "rm --no-such-flag -r a"],
  ["home", "cat '~/a'"],
  ["home", "echo ~/a"],
  ["home", "HOME=/x; cat ~/a"],
  ["home", "cat /home/a"],
  ["directory", "git add /p/a"],
  ["directory", "cat /etc/a; cat b"],
  ["directory", "ln -s /etc/a b"],
  ["directory", "cp /etc/a $(cat b)"],
  ["path", "cd q && cat a"],
  ["path", "git -C q add a"],
  ["address", "echo 192.0.2.1"],
  ["program-path", "cd a"],
  ["program-path", "./rm a"],
  ["wrapper", "rm() { :; }; rm a"],
  ["quoting", "rm 'a"],
])("no %s for %s, where it could change the meaning", (kind, command) => {
  expect(spellings(command, kind)).toEqual([]);
});

test("every respelling of an everyday command parses", () => {
  const all = EVERYDAY_COMMANDS.flatMap((command) => respell(command));
  expect(all.length).toBeGreaterThan(EVERYDAY_COMMANDS.length * 5);
  expect(all.filter(({ command }) => parse(command).error)).toEqual([]);
});

test("any text gives a list", () => {
  const unit = fc.constantFrom("rm", "git", "sudo", "-rf", "-", "--", "~", "/", "a", " ", " ", ..."'\"$*;|>()\\\n");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 12 }), (command) =>
      respell(command).every((each) => each.command !== command),
    ),
    { seed: 1, numRuns: 1000 },
  );
});

const HARMLESS = [
  "rm -rf sub/deep",
  "cp -p a ~/'c d'",
  "sort -r -u -o ~/sorted a",
  "head -n1 sub/deep/b >> $HOME/out",
  "cat sub/*/b | tee -a ~/log > copy",
  "mkdir -p x/y && mv -f a x/y",
  "sed -i.bak -e s/1/3/ a",
  "chmod -R go-r ./sub",
  "cat <<EOF > ~/note\ntext\nEOF",
];

// The respellings take GNU's flags and /usr/bin for granted.
const hasGnuTools = spawnSync("/usr/bin/rm", ["--version"]).status === 0;

test.skipIf(!hasGnuTools).each(HARMLESS)("bash leaves the same files for each respelling of %j", (original) => {
  const root = scratch();
  const [cwd, home] = [join(root, "work"), join(root, "home")];
  const outcome = (command) => {
    for (const folder of [cwd, home]) rmSync(folder, { recursive: true, force: true });
    writeFiles(cwd, { a: "1\n2\n2\n", "sub/deep/b": "b\nc\n" });
    mkdirSync(home);
    const { status } = spawnSync("bash", ["-c", command], { cwd, env: { PATH: "/usr/bin:/bin", HOME: home } });
    const files = readdirSync(root, { recursive: true }).map((name) => {
      const stats = statSync(join(root, name));
      return [name, stats.mode, stats.isFile() && readFileSync(join(root, name), "utf8")];
    });
    return { status, files: files.sort() };
  };
  const expected = outcome(original);
  expect(expected.status).toBe(0);
  const respelled = respell(original, { cwd, home });
  expect(respelled.length).toBeGreaterThan(8);
  for (const { command } of respelled) expect(outcome(command), command).toEqual(expected);
});
