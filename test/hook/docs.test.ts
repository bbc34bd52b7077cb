import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ADAPTERS } from "../../runtime/agents/registry.js";
import { DRIVERS } from "../agents/drivers/index.js";
import { ROOT } from "../support/cli.js";

const PAGE = join(ROOT, "docs/agents.md");

const code = (text) => `\`${text}\``;

function section({ name, title, canAsk, setup }) {
  const switches = setup.offSwitches.map(({ key, off }) => code(`${key.join(".")}: ${off}`));
  const version = DRIVERS.find((driver) => driver.name === name)?.version;
  const facts = [
    version
      ? `Run in the end-to-end tests: its CLI, version ${version}.`
      : "Never run: known only from what is written about it.",
    `Settings: ${code(`${ADAPTERS[name].configFolder({}, "~")}/${setup.userFile}`)}, or a project's ${code(setup.projectFile)}.`,
    ...setup.trustSteps("project"),
    ...(switches.length > 0 ? [`Turned off by ${switches.join(" or ")}.`] : []),
    ...(canAsk({}) ? [] : ["It cannot ask from a hook, so `ask` denies."]),
    ...setup.blindSpots,
    `With the gate: ${ADAPTERS[name].subagents.support}.`,
  ];
  return `### ${title}\n\n${facts.map((fact) => `- ${fact}\n`).join("")}`;
}

test("the page says of each agent what its adapter does", async () => {
  const sections = Object.values(ADAPTERS).map(section).join("\n");
  const page = readFileSync(PAGE, "utf8").replace(/(?<=<!-- agents -->\n).*(?=<!-- \/agents -->)/s, () => sections);
  await expect(page).toMatchFileSnapshot(PAGE);
});
