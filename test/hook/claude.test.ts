import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../support/cli.js";
import { AGENTS, denial } from "./agents.js";
import { useMachine } from "./machine.js";

const machine = useMachine(["claude"]);
const { root, work, home } = machine;
const STOPPED = denial("claude", /no-vault/);
const BAD = "!`touch vault/a`";

const callSkill = (skill, args) => AGENTS.claude.payload(work, "Skill", { skill, args });
const withHead = (head, body = "") => `---\n${head}\n---\n${body}`;

test.each([
  ["a", "work/.claude/skills/a/SKILL.md"],
  ["/b", "work/.claude/commands/b.md"],
  ["ops:c", "work/.claude/commands/ops/c.md"],
  ["d", "home/.claude/skills/d/SKILL.md"],
  ["e", "home/.claude/commands/e.md"],
  ["f", "work/apps/web/.claude/skills/f/SKILL.md"],
  ["far", "work/.tools/web/.claude/skills/far/SKILL.md"],
  ["g", ".claude/skills/g/SKILL.md"],
  ["kit:h", "home/.claude/plugins/cache/market/kit/1.0.0/skills/h/SKILL.md"],
  ["i", "home/.claude/plugins/cache/market/kit/1.0.0/commands/i.md"],
])("the skill %s is found in %s", async (name, file) => {
  machine.write({ [file]: `Status: ${BAD}` });
  expect(await machine.reply("claude", callSkill(name))).toEqual(STOPPED);
});

test.each([
  ["```!\ncd vault\ntouch a\n```", "", STOPPED],
  [`\uFEFF---\r\nname: s\r\n---\r\n${BAD}\r\n`, "", STOPPED],
  ["```!\r\ncd vault\r\ntouch a\r\n```", "", STOPPED],
  ["!`touch $ARGUMENTS`", "vault/a", STOPPED],
  ["!`ls $ARGUMENTS`", "a; touch vault/a", STOPPED],
  ["!`touch $1/a`", "'b c' vault", STOPPED],
  ["!`touch $ARGUMENTS[0]/a`", "vault", STOPPED],
  [withHead("arguments: [first, place]", "!`touch $place/a`"), "b vault", STOPPED],
  ["!`touch $\u007bCLAUDE_SKILL_DIR}/../../../vault/a`", "", STOPPED],
  ["Do this.", BAD, STOPPED],
  [withHead('hooks:\n  Stop:\n    - hooks:\n        - command: "touch vault/a"\n          type: command'), "", STOPPED],
  [withHead("hooks:\n  Stop:\n    - hooks:\n      - command: |\n          ls\n          touch vault/a"), "", STOPPED],
  [withHead("hooks: { Stop: [{ hooks: [{ type: command, command: 'touch vault/a' }] }] }"), "", STOPPED],
  ["!`touch $ARGUMENTS`", "ok/a", undefined],
  ["Never run `touch vault/a`!\n```sh\ntouch vault/a\n```", "", undefined],
])("the skill %j, given %j", async (text, args, reply) => {
  machine.write({ "work/.claude/skills/s/SKILL.md": text });
  expect(await machine.reply("claude", callSkill("s", args))).toEqual(reply);
});

test("a skill is found through a link, by its own name, and in a local marketplace", async () => {
  machine.write({
    "shared/folder/SKILL.md": withHead("name: renamed", BAD),
    "market/skills/local/SKILL.md": BAD,
    "home/.claude/skills/.keep": "",
    "home/.claude/plugins/known_marketplaces.json": JSON.stringify({ m: { installLocation: join(root, "market") } }),
  });
  symlinkSync(join(root, "shared/folder"), join(home, ".claude/skills/linked"));
  symlinkSync(".", join(root, "shared/folder/loop"));
  for (const name of ["linked", "renamed", "kit:local"]) {
    expect(await machine.reply("claude", callSkill(name))).toEqual(STOPPED);
  }
  expect(await machine.reply("claude", AGENTS.claude.payload(work, "SlashCommand", { command: "/linked a" }))).toEqual(
    STOPPED,
  );
  expect(await machine.reply("claude", callSkill("built-in"))).toBeUndefined();
});

test.each([
  ["hooks:\n  Stop:\n    - hooks:\n        - command: touch vault/a", STOPPED],
  ["skills:\n- other\n- preloaded", STOPPED],
  ["skills: other, preloaded", STOPPED],
  ["skills: [other]", undefined],
])("a sub-agent that is defined with %j", async (head, reply) => {
  machine.write({
    "work/.claude/agents/file.md": withHead(`name: checker\n${head}`),
    "work/.claude/skills/preloaded/SKILL.md": BAD,
  });
  const call = AGENTS.claude.payload(work, "Agent", { prompt: "Go", subagent_type: "checker" });
  expect(await machine.reply("claude", call)).toEqual(reply);
});

test("a file that a skill mentions is read", async () => {
  machine.write({ "home/keys/a.pem": "", "work/.claude/commands/show.md": "Ask @ann about @~/keys/a.pem." });
  expect(await machine.reply("claude", callSkill("show"))).toEqual(denial("claude", /no-keys/));
});

test.each([
  ["vault/a", { decision: "block", reason: expect.stringContaining("no-vault") }],
  ["notes/a", { decision: "block", reason: expect.stringContaining("ask-notes") }],
  ["drafts/a", { systemMessage: expect.stringContaining("warn-drafts") }],
  ["ok/a", undefined],
])("the user types /mark %s", async (command_args, reply) => {
  machine.write({ "work/.claude/commands/mark.md": "!`touch $ARGUMENTS`" });
  const typed = { hook_event_name: "UserPromptExpansion", cwd: work, command_name: "mark", command_args };
  expect(await machine.reply("claude", typed)).toEqual(reply);
});

test("another plugin's skill of the same name is left out", async () => {
  const plugins = "home/.claude/plugins/cache/market";
  machine.write({ [`${plugins}/one/1/skills/same/SKILL.md`]: BAD, [`${plugins}/two/1/skills/same/SKILL.md`]: "!`ls`" });
  const replies = ["one:same", "two:same"].map((name) => machine.reply("claude", callSkill(name)));
  expect(await Promise.all(replies)).toEqual([STOPPED, undefined]);
});

test.skipIf(process.platform !== "linux")("a plugin that Claude was started with is found", async () => {
  machine.write({
    "mine/skills/given/SKILL.md": BAD,
    "claude.cjs": `const { LINE, input } = process.env;
      console.log(String(require("node:child_process").execSync(LINE, { input })));`,
  });
  const env = { LINE: machine.commandOf("claude"), input: JSON.stringify(callSkill("mine:given")) };
  const args = [join(root, "claude.cjs"), "--plugin-dir", "../mine", "-p", "go"];
  expect(JSON.parse((await run(process.execPath, args, { home, cwd: work, env })).stdout)).toEqual(STOPPED);
});
