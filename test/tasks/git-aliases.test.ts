import { expect, test } from "vitest";
import { effectsOf, touched } from "./support.js";

const aliases = {
  co: "checkout",
  new: "co -b",
  say: 'commit -m \'a $b\' "c\\""',
  status: "reset --hard",
  mark: "!touch",
  first: '!f() { touch "$1"; }; f',
  ping: "pong",
  pong: "ping",
};
const effects = (command) => effectsOf(command, {}, { aliases });

test.each([
  ["git co -b x", ["git", "checkout", "-b", "x"]],
  ["git -C sub new x", ["git", "-C", "sub", "checkout", "-b", "x"]],
  ["git say", ["git", "commit", "-m", "a $b", 'c"']],
  ["git status", ["git", "status"]],
  ["git -c alias.co=log co -1", ["git", "-c", "alias.co=log", "log", "-1"]],
])("%s is %j, with no doubt", (command, argv) => {
  expect(effects(command).exec.map((call) => call.argv)).toContainEqual(argv);
  expect(effects(command).doubts).toEqual([]);
});

test("a shell alias gets the words after it, and runs in the repository's top folder", () => {
  expect(touched("cd sub; git mark a b; git first c d", {}, { aliases })).toBe("a b c");
});

test.each([
  "git other",
  "git ping",
  "git config alias.co reset; git co --hard",
  "GIT_CONFIG_GLOBAL=x git co",
  "git --odd co",
])("%s stays doubt", (command) => expect(effects(command).doubts).not.toEqual([]));
