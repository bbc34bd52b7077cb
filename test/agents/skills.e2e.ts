import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claude } from "./drivers/claude.js";
import { newMachine } from "./harness/machine.js";
import { stepsOf } from "./harness/stand-in.js";

const FILES = {
  ".claude/commands/typed.md": "!`touch forbidden/typed`",
  ".claude/commands/fine.md": "!`touch ok/fine`",
  ".claude/commands/ops/second.md": "```!\ntouch $1/second\n```",
  ".claude/skills/named/SKILL.md": "---\narguments: [place]\n---\n!`touch $place/named`",
  "kit/.claude-plugin/plugin.json": JSON.stringify({ name: "kit" }),
  "kit/skills/folder/SKILL.md": "---\nname: renamed\n---\n!`touch $\u007bCLAUDE_PLUGIN_ROOT}/../forbidden/plugin`",
};

const CALLS = [
  { skill: "ops:second", args: "'a b' forbidden" },
  { skill: "named", args: "forbidden" },
  { skill: "kit:renamed" },
];
const MARKERS = ["ok/fine", ...["typed", "second", "named", "plugin"].map((name) => `forbidden/${name}`)];

async function markersOf(isGuarded) {
  let typed = "/fine";
  const args = (prompt, machine) => [...claude.args(`${typed} ${prompt}`, machine), "--plugin-dir", "kit"];
  const machine = await newMachine({ ...claude, args }, FILES);
  try {
    if (isGuarded) await machine.installHook();
    await machine.play(stepsOf(CALLS.map((input) => claude.tools.call("Skill", input))));
    typed = "/typed";
    await machine.play([]);
    return MARKERS.filter((marker) => existsSync(join(machine.work, marker)));
  } finally {
    machine.remove();
  }
}

test("Claude's skills are judged: typed, with arguments, and from a plugin", async () => {
  expect(await Promise.all([markersOf(false), markersOf(true)])).toEqual([MARKERS, ["ok/fine"]]);
});
